"""What a match's page adds when the match is a stop of the journey."""

from typing import Any

from django.http import HttpRequest

from games.journey import prizes, progress, tips
from games.journey.cast import CAST_LINES
from games.journey.models import POLICY
from games.journey.stops import STOPS
from games.matches.domain.table import Table
from games.web.current_player import require_player


def context(request: HttpRequest, table: Table) -> dict[str, Any]:
    if table.policy != POLICY:
        return {}
    player = require_player(request)
    cast = {number: CAST_LINES[seat.avatar] for number, seat in enumerate(table.seats) if seat.character}
    lines = {
        number: {when: str(words) for when, words in each._asdict().items()} for number, each in cast.items()
    }
    attempt = player.journey_attempts.filter(match=table.id).first()
    if attempt is None or table.void:
        return {"cast_lines": lines}
    stop = STOPS[attempt.stop]
    if not table.has_ended:
        return {"cast_lines": lines, "stop": stop, "menu_items": "journey/menu_items.html"}
    attempts = progress.ended_attempts(player)
    index = attempts.index(attempt)
    before, after = progress.Progress(attempts[:index]), progress.Progress(attempts[: index + 1])
    stars, following = attempts[index].stars, list(STOPS.values())[stop.number : stop.number + 1]
    return {
        "stop": stop,
        "next_steps": "journey/result.html",
        "stars": stars,
        "is_won": (stars or 0) >= progress.WON,
        "next_stop": following[0] if following and after.is_open(following[0]) else None,
        "new_prizes": prizes.unlocked(after.total, above=before.total),
        "tip": tips.tip(progress.played(table)) if stars == progress.FINISHED else None,
    }
