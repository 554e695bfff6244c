"""This feature's part of a player's data."""

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.journey import progress


def about(player: Player, reader: Viewer) -> dict[str, object]:
    stars = {attempt.pk: attempt.stars for attempt in progress.ended_attempts(player)}
    return {
        "journey": [
            {"stop": attempt.stop, "match": attempt.match_id, "stars": stars.get(attempt.pk)}
            for attempt in player.journey_attempts.filter(match__void=False)
        ]
    }
