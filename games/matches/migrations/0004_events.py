from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("events", "0001_initial"), ("matches", "0003_unseen_results_and_logins")]

    operations = [
        migrations.RemoveIndex("match", "match_lesson"),
        migrations.RenameField("match", "lesson", "event"),
        # The events app has taken these two tables over, and an event has the id that its lesson had.
        migrations.SeparateDatabaseAndState(
            state_operations=[
                migrations.AlterField(
                    "match",
                    "event",
                    models.ForeignKey(
                        "events.event",
                        models.DO_NOTHING,
                        db_constraint=False,
                        db_index=False,
                        null=True,
                        related_name="matches",
                    ),
                ),
                migrations.DeleteModel("Attendance"),
                migrations.DeleteModel("Lesson"),
            ]
        ),
        migrations.AddIndex(
            "match",
            models.Index(condition=models.Q(("event__isnull", False)), fields=["event"], name="match_event"),
        ),
    ]
