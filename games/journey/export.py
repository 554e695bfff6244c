"""This feature's part of a player's data."""

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.journey import progress


def about(player: Player, reader: Viewer) -> dict[str, object]:
    so_far = progress.of(player)
    stars = {attempt.pk: attempt.stars for attempt in so_far.attempts}
    return {
        "stars": so_far.total,
        "exercises_finished": list(player.finished_exercises.values("exercise", "finished_at")),
        "journey": [
            {"stop": attempt.stop, "match": attempt.match_id, "stars": stars.get(attempt.pk)}
            for attempt in player.journey_attempts.filter(match__void=False)
        ],
    }
