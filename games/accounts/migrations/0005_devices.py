from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0004_names_in_groups"),
    ]

    operations = [
        migrations.AddField(
            model_name="session",
            name="device",
            field=models.CharField(db_default="", db_index=True, max_length=32),
        ),
        migrations.AddField(
            model_name="session",
            name="is_parked",
            field=models.BooleanField(db_default=False),
        ),
    ]
