from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("puzzles", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="shownpuzzle",
            name="hints_given",
            field=models.SmallIntegerField(db_default=0, default=0),
        ),
    ]
