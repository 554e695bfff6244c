from django.db import migrations, models

# As `Table.own_winner` decides it.
MARK_EARLIER_MATCHES = """
    UPDATE matches_match match SET won_by_stand_in = true
    FROM matches_seat seat
    WHERE seat.match_id = match.id AND seat.number = match.winner AND (
        seat.left_at IS NOT NULL OR CASE
            WHEN (
                SELECT (data ->> 'seat')::int <> match.winner FROM matches_move
                WHERE match_id = match.id ORDER BY version DESC LIMIT 1
            ) THEN seat.covered
            ELSE (
                SELECT (data ->> 'cover')::bool FROM matches_move
                WHERE match_id = match.id AND data ->> 'type' = 'play' AND (data ->> 'seat')::int = match.winner
                ORDER BY version DESC LIMIT 1
            )
        END
    )
"""


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0009_practice_outcomes"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="won_by_stand_in",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="outcome",
            name="barely_played",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.RunSQL(MARK_EARLIER_MATCHES, migrations.RunSQL.noop),
    ]
