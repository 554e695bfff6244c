"""What a match's page adds when the match is a stop of the journey."""

from typing import Any

from games.accounts.models import Player
from games.matches.domain.table import Table
from games.solo.journey import prizes, progress, tips
from games.solo.journey.cast import CAST_LINES
from games.solo.journey.stops import STOPS


def context(table: Table, player: Player) -> dict[str, Any]:
    cast = {number: CAST_LINES[seat.avatar] for number, seat in enumerate(table.seats) if seat.character}
    lines = {
        number: {when: str(words) for when, words in each._asdict().items()} for number, each in cast.items()
    }
    attempt = player.journey_attempts.filter(match=table.id).first() if cast else None
    if attempt is None or table.void:
        return {"cast_lines": lines}
    stop = STOPS[attempt.stop]
    if not table.has_ended:
        return {"cast_lines": lines, "stop": stop}
    attempts = progress.ended_attempts(player)
    place = attempts.index(attempt)
    before, after = progress.Progress(attempts[:place]), progress.Progress(attempts[: place + 1])
    stars, following = attempts[place].stars, list(STOPS.values())[stop.number : stop.number + 1]
    return {
        "stop": stop,
        "stars": stars,
        "is_won": (stars or 0) >= progress.WON,
        "next_stop": following[0] if following and after.is_open(following[0]) else None,
        "new_prizes": prizes.unlocked(after.total, above=before.total),
        "tip": tips.tip(progress.played(table)) if stars == progress.FINISHED else None,
    }
