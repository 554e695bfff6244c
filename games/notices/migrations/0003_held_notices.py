from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("notices", "0002_one_outbox"),
    ]

    operations = [
        migrations.AddField(
            model_name="notice",
            name="is_held",
            field=models.BooleanField(db_default=False),
        ),
    ]
