import django.db.models.deletion
from django.apps.registry import Apps
from django.conf import settings
from django.db import migrations, models
from django.db.backends.base.schema import BaseDatabaseSchemaEditor

import games.accounts.names


def fill_caseless_keys(apps: Apps, schema_editor: BaseDatabaseSchemaEditor) -> None:
    Player = apps.get_model("accounts", "Player")
    players = list(Player.objects.only("name"))
    for player in players:
        player.caseless_key = games.accounts.names.caseless_key(player.name)
    Player.objects.bulk_update(players, ["caseless_key"], batch_size=1000)
    # Postgres builds no index on a table whose deferred checks are still waiting.
    schema_editor.execute("SET CONSTRAINTS ALL IMMEDIATE")
    schema_editor.execute("SET CONSTRAINTS ALL DEFERRED")  # A restore goes on in the same transaction.


class Migration(migrations.Migration):
    dependencies = [("accounts", "0003_separations")]

    operations = [
        migrations.AddField(
            model_name="player",
            name="caseless_key",
            field=models.TextField(db_default="", db_index=True, editable=False),
        ),
        migrations.AddField(
            model_name="player",
            name="name_in_group",
            field=models.CharField(blank=True, db_default="", default="", editable=False, max_length=100),
        ),
        migrations.AlterField(
            model_name="player",
            name="name",
            field=models.CharField(
                max_length=100, unique=True, validators=[games.accounts.names.validate], verbose_name="name"
            ),
        ),
        migrations.AlterField(
            model_name="group",
            name="name",
            field=models.CharField(
                max_length=60,
                validators=[games.accounts.names.validate_group_name],
                verbose_name="Name of the family or class",
            ),
        ),
        migrations.CreateModel(
            name="GuestCode",
            fields=[
                (
                    "player",
                    models.OneToOneField(
                        on_delete=django.db.models.deletion.CASCADE,
                        primary_key=True,
                        related_name="guest_code",
                        serialize=False,
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                ("code", models.CharField(max_length=8, unique=True)),
                ("expires_at", models.DateTimeField()),
                (
                    "session",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.session"
                    ),
                ),
            ],
        ),
        migrations.RunPython(fill_caseless_keys, migrations.RunPython.noop),
    ]
