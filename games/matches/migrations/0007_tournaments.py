import json
from typing import Any

import django.db.models.deletion
from django.db import migrations, models

from games import engine

_GROUPS_MATCHES = """
    SELECT id, cards::text,
        (SELECT json_agg(data ORDER BY version)::text FROM matches_move WHERE match_id = id)
    FROM matches_match JOIN matches_deal ON match_id = id WHERE group_id IS NOT NULL AND winner IS NOT NULL
"""


def score_the_groups_matches(apps: Any, schema_editor: Any) -> None:
    """A group's leaderboard and its lessons' results then reach back. No page shows other old points."""
    seats = apps.get_model("matches", "Seat").objects.filter(bot=None)
    with schema_editor.connection.cursor() as cursor:
        cursor.execute(_GROUPS_MATCHES)
        for match, deal, moves in cursor:
            try:
                game = engine.replay(json.loads(deal), json.loads(moves or "[]"))
            except engine.RuleError:
                continue  # `swapsite verify` reports a damaged record.
            ranks = [-1 if number == game.winner else len(hand) for number, hand in enumerate(game.hands)]
            for seat in seats.filter(match=match):
                others = ranks[: seat.number] + ranks[seat.number + 1 :]
                total = sum(
                    12 * (each > ranks[seat.number]) + 6 * (each == ranks[seat.number]) for each in others
                )
                seat.points = total / len(others) if seat.left_at is None else 0
                seat.save(update_fields=["points"])


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0003_tournaments"),
        ("matches", "0006_screens_and_join_requests"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="in_tournament",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="screen",
            name="tournament",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="events.tournament",
            ),
        ),
        migrations.AddField(
            model_name="seat",
            name="points",
            field=models.FloatField(null=True),
        ),
        migrations.RunPython(score_the_groups_matches, migrations.RunPython.noop),
    ]
