from django.db import migrations, models

import games.lib.alphabets


class Migration(migrations.Migration):
    dependencies = [("accounts", "0013_plain_sessions")]

    operations = [
        # Postgres builds no index on a table whose deferred checks are still waiting, as in a restore.
        migrations.RunSQL(
            ["SET CONSTRAINTS ALL IMMEDIATE", "SET CONSTRAINTS ALL DEFERRED"], migrations.RunSQL.noop
        ),
        migrations.AddIndex(
            model_name="player",
            index=models.Index(games.lib.alphabets.Plain("name"), name="player_plain_name"),
        ),
    ]
