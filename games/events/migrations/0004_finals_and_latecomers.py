import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0013_plain_sessions"),
        ("events", "0003_tournaments"),
    ]

    operations = [
        migrations.AddField(
            model_name="attendance",
            name="device",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="accounts.device",
            ),
        ),
        migrations.AddField(
            model_name="entry",
            name="passed_over",
            field=models.CharField(
                blank=True,
                choices=[
                    ("away", "Is not here"),
                    ("out", "Has left the tournament, or cannot play"),
                    ("apart", "May not sit with one of the finalists"),
                    ("lot", "Tied for the last seat, and lost the draw"),
                ],
                db_default="",
                default="",
                max_length=5,
            ),
        ),
        migrations.AddField(
            model_name="placement",
            name="counts",
            field=models.BooleanField(db_default=True, default=True),
        ),
    ]
