from django.db import migrations

from games.lib.migration_operations import MoveModel


class Migration(migrations.Migration):
    dependencies = [("groups", "0001_initial")]

    operations = [
        MoveModel("solo.solvedpuzzle", "SolvedPuzzle"),
        MoveModel("solo.shownpuzzle", "ShownPuzzle"),
    ]
