import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

# Each lesson becomes the event with its id. New ids follow the old sequence, since a match can
# still name a lesson that has been deleted.
LESSONS_BECOME_EVENTS = """
    INSERT INTO events_event (id, round, ends_at) SELECT id, round, ends_at FROM matches_lesson;
    SELECT setval(pg_get_serial_sequence('events_event', 'id'), nextval(pg_get_serial_sequence('matches_lesson', 'id')), false);
    ALTER TABLE matches_lesson DROP round, DROP ends_at, ALTER id DROP IDENTITY,
        ADD FOREIGN KEY (id) REFERENCES events_event (id) DEFERRABLE INITIALLY DEFERRED;
"""


class Migration(migrations.Migration):
    initial = True

    dependencies = [("matches", "0003_unseen_results_and_logins")]

    operations = [
        migrations.CreateModel(
            name="Event",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("round", models.IntegerField(default=0)),
                ("ends_at", models.DateTimeField(null=True)),
            ],
        ),
        migrations.RunSQL(
            LESSONS_BECOME_EVENTS,
            state_operations=[
                migrations.CreateModel(
                    name="Lesson",
                    fields=[
                        (
                            "event",
                            models.OneToOneField(
                                "events.event",
                                models.CASCADE,
                                db_column="id",
                                parent_link=True,
                                primary_key=True,
                                serialize=False,
                            ),
                        ),
                        (
                            "group",
                            models.ForeignKey("accounts.group", models.CASCADE, related_name="lessons"),
                        ),
                        ("code", models.CharField(db_index=True, max_length=12)),
                        ("code_expires_at", models.DateTimeField()),
                        ("began_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("ended_at", models.DateTimeField(null=True)),
                    ],
                    options={
                        "db_table": "matches_lesson",
                        "constraints": [
                            models.UniqueConstraint(
                                condition=models.Q(("ended_at", None)), fields=("group",), name="one_lesson"
                            )
                        ],
                    },
                    bases=("events.event",),
                ),
                migrations.CreateModel(
                    name="Attendance",
                    fields=[
                        (
                            "id",
                            models.BigAutoField(
                                auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                            ),
                        ),
                        (
                            "lesson",
                            models.ForeignKey("events.lesson", models.CASCADE, related_name="attendances"),
                        ),
                        (
                            "child",
                            models.ForeignKey(
                                settings.AUTH_USER_MODEL, models.CASCADE, related_name="attendances"
                            ),
                        ),
                        (
                            "match",
                            models.ForeignKey("matches.match", models.SET_NULL, null=True, related_name="+"),
                        ),
                        ("seen_at", models.DateTimeField(default=django.utils.timezone.now)),
                        ("browser", models.CharField(db_default="", max_length=64)),
                    ],
                    options={
                        "db_table": "matches_attendance",
                        "constraints": [
                            models.UniqueConstraint(fields=("lesson", "child"), name="one_attendance")
                        ],
                    },
                ),
            ],
        ),
    ]
