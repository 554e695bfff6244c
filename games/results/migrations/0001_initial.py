from django.db import migrations

from games.lib.migration_operations import MoveModel


class Migration(migrations.Migration):
    dependencies = [("groups", "0001_initial")]

    operations = [
        MoveModel("matches.outcome", "Outcome"),
        MoveModel("matches.standing", "Standing"),
        MoveModel("matches.rivalry", "Rivalry"),
        MoveModel("matches.countingrules", "CountingRules"),
        MoveModel("matches.share", "Share"),
    ]
