from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0007_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="seat",
            name="has_no_clock",
            field=models.BooleanField(db_default=False),
        ),
    ]
