from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0008_little_players"),
    ]

    operations = [
        migrations.AddField(
            model_name="outcome",
            name="is_practice",
            field=models.BooleanField(db_default=False, default=False),
        ),
    ]
