from django.db import migrations, models
from django.utils import timezone

from games.lib.migration_operations import MoveModel


class Migration(migrations.Migration):
    dependencies = [("groups", "0001_initial")]

    operations = [
        MoveModel("matches.notificationchannel", "Channel"),
        MoveModel("matches.pushkey", "PushKey"),
        MoveModel("accounts.servicestatus", "ServiceStatus"),
        migrations.CreateModel(
            "Notice",
            [
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("kind", models.CharField(max_length=12)),
                ("about", models.JSONField()),
                (
                    "player",
                    models.ForeignKey(
                        "accounts.player",
                        models.CASCADE,
                        null=True,
                        db_constraint=False,
                        related_name="unsent_notices",
                    ),
                ),
                (
                    "channel",
                    models.ForeignKey(
                        "notices.channel",
                        models.DO_NOTHING,
                        null=True,
                        db_constraint=False,
                        db_index=False,
                        related_name="+",
                    ),
                ),
                ("due_at", models.DateTimeField(default=timezone.now, db_index=True)),
                ("pointless_at", models.DateTimeField(null=True)),
                ("failures", models.SmallIntegerField(db_default=0)),
            ],
        ),
    ]
