"""What the journey adds to a match's page: the stars of any result, and the rest of a stop's."""

from typing import Any

from django.http import HttpRequest

from games.accounts import viewers
from games.accounts.models import Player
from games.journey import prizes, progress, tips
from games.journey.cast import CAST_LINES
from games.journey.models import POLICY
from games.journey.stops import STOPS
from games.matches.domain.table import Table
from games.matches.views import play_together
from games.web.current_player import require_player


def context(request: HttpRequest, table: Table) -> dict[str, Any]:
    cast = {number: CAST_LINES[seat.avatar] for number, seat in enumerate(table.seats) if seat.character}
    lines = {
        number: {when: str(words) for when, words in each._asdict().items()} for number, each in cast.items()
    }
    if table.void:
        return {}
    player = require_player(request)
    attempt = player.journey_attempts.filter(match=table.id).first() if table.policy == POLICY else None
    if attempt is None:
        return {"cast_lines": lines, "rewards": _rewards(request, table)}
    stop = STOPS[attempt.stop]
    if not table.has_ended:
        return {"cast_lines": lines, "stop": stop, "menu_items": "journey/menu_items.html"}
    stars = attempt.stars = progress.stars_for(table, stop) if attempt.stars is None else attempt.stars
    before = progress.of(player, table.ended_at)
    after = before.after(attempt)
    return {
        "stop": stop,
        "next_steps": "journey/result.html",
        "stars": stars,
        "is_won": stars >= progress.WON,
        "next_stop": after.next_step if after.next_step is not stop else None,
        "rewards": [(player, prizes.Reward(after.total, after.total - before.total))] if stars else [],
        "tip": tips.tip(progress.played(table)) if stars == progress.FINISHED else None,
    }


def _rewards(request: HttpRequest, table: Table) -> list[tuple[Player, prizes.Reward]]:
    """For each player at this screen. The match need not have been counted yet."""
    if table.status != "finished":
        return []
    rewards = []
    for each in play_together.players_at(request, table) or [viewers.require(request)]:
        seat = table.seat_of(each.pk)
        if seat is not None and (earned := progress.stars_for_a_seat(table, seat)):
            total = progress.of(each.player, table.ended_at).after(earned).total
            rewards.append((each.player, prizes.Reward(total, earned)))
    return rewards
