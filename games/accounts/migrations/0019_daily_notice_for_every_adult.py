from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0018_addresses_and_login_links"),
    ]

    operations = [
        migrations.AlterField(
            model_name="player",
            name="wants_digest",
            field=models.BooleanField(
                default=True, verbose_name="Tell me once a day if something waits in my inbox"
            ),
        ),
        # Only staff have been asked so far, and their answer stands.
        migrations.RunSQL(
            "UPDATE accounts_player SET wants_digest = true WHERE NOT is_staff", migrations.RunSQL.noop
        ),
    ]
