from django.db import migrations

from games.lib.migration_operations import MoveModel


class Migration(migrations.Migration):
    dependencies = [("groups", "0001_initial")]

    operations = [
        MoveModel("events.tournament", "Tournament"),
        MoveModel("events.entry", "Entry"),
        MoveModel("events.placement", "Placement"),
    ]
