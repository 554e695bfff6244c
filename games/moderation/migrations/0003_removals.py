from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0002_append_only_log"),
    ]

    operations = [
        migrations.AlterField(
            model_name="sanction",
            name="kind",
            field=models.CharField(
                choices=[
                    ("warn", "This is a warning. Please don't do it again."),
                    ("mute", "You cannot send phrases for now."),
                    ("rename", "Your name has been changed."),
                    ("suspend", "You cannot play for now."),
                    ("ban", "You cannot play here any more."),
                    ("remove", "A moderator took you out of a match."),
                ],
                max_length=7,
            ),
        ),
        # From now on a lifted sanction that is unread is shown, as the answer to its appeal. Not these.
        migrations.RunSQL(
            "UPDATE moderation_sanction SET acknowledged_at = lifted_at WHERE acknowledged_at IS NULL",
            migrations.RunSQL.noop,
        ),
    ]
