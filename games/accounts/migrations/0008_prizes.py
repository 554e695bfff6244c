from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0007_little_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="player",
            name="card_back",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=12),
        ),
        migrations.AddField(
            model_name="player",
            name="table_color",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=12),
        ),
        migrations.AlterField(
            model_name="player",
            name="avatar",
            field=models.CharField(
                choices=[
                    ("bear", "Bear"),
                    ("bunny", "Bunny"),
                    ("cat", "Cat"),
                    ("fox", "Fox"),
                    ("frog", "Frog"),
                    ("koala", "Koala"),
                    ("mouse", "Mouse"),
                    ("owl", "Owl"),
                    ("panda", "Panda"),
                    ("penguin", "Penguin"),
                    ("pig", "Piglet"),
                    ("tiger", "Tiger"),
                    ("sloth", "Snooze"),
                    ("squirrel", "Hazel"),
                    ("wolf", "Howl"),
                    ("bee", "Zip"),
                    ("octopus", "Plum"),
                    ("dragon", "Ember"),
                ],
                max_length=12,
                verbose_name="animal",
            ),
        ),
    ]
