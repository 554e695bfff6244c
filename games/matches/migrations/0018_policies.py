from django.db import migrations, models

SET_POLICIES = """
    UPDATE matches_match SET policy = '{"name": "journey", "is_practice": true}' WHERE id IN (
        SELECT match_id FROM matches_seat
        WHERE bot IS NOT NULL AND bot_avatar IN ('sloth', 'squirrel', 'wolf', 'bee', 'octopus', 'dragon')
    );
    UPDATE matches_match SET policy = '{"has_host": false, "takes_visitors": false}'::jsonb || CASE
        WHEN in_tournament THEN jsonb_build_object(
            'name', 'tournament', 'times_every_turn', true, 'covers_unasked', true,
            'when_deserted', 'play_on', 'owner_may_watch', group_id IS NULL
        )
        ELSE '{"name": "lesson", "when_deserted": "wait"}'
    END WHERE event IS NOT NULL;
    SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED;
"""


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0017_where_a_visitor_asked"),
        ("lessons", "0001_initial"),
        ("notices", "0002_one_outbox"),
        ("results", "0001_initial"),
        ("screens", "0001_initial"),
    ]

    operations = [
        migrations.DeleteModel("Notice"),
        # Its rows lapse in seconds. Renaming a part of its key would make Django alter the migration that made it.
        migrations.DeleteModel("ProcessPresence"),
        migrations.CreateModel(
            "ProcessPresence",
            [
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "location", "process", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("location", models.CharField(db_collation="C", max_length=32)),
                ("sightings", models.JSONField()),
                (
                    "process",
                    models.ForeignKey("matches.process", models.CASCADE, db_constraint=False, db_index=False),
                ),
            ],
        ),
        migrations.AlterField("Match", "event", models.BigIntegerField(null=True)),
        migrations.AddField("Match", "policy", models.JSONField(db_default={})),
        migrations.RunSQL(SET_POLICIES),
        migrations.RemoveField("Match", "in_tournament"),
    ]
