"""How far a player has come, worked out from their stored matches."""

from collections import Counter, defaultdict
from collections.abc import Iterable

from games import engine
from games.accounts.models import Player
from games.journey.goals import PLAYER, Played
from games.journey.models import POLICY, Attempt
from games.journey.stops import STOPS, Stop
from games.matches.domain.table import Table
from games.matches.storage import repository

FINISHED, WON, WON_WITH_THE_GOAL = 1, 2, 3  # The stars.
LOSSES_THAT_OPEN_THE_NEXT = 3


class Progress:
    def __init__(self, attempts: Iterable[Attempt]) -> None:
        self.stars = defaultdict[str, int](int)  # The best at each stop.
        self._losses = Counter[str]()
        for attempt in attempts:
            self.stars[attempt.stop] = max(self.stars[attempt.stop], attempt.stars or 0)
            self._losses[attempt.stop] += attempt.stars == FINISHED

    @property
    def total(self) -> int:
        return sum(self.stars.values())

    @property
    def furthest(self) -> Stop:
        """The last stop that is open."""
        stops = list(STOPS.values())
        passed = max((stop.number for stop in stops if self.has_passed(stop)), default=0)
        return stops[min(passed, len(stops) - 1)]

    def is_open(self, stop: Stop) -> bool:
        return stop.number <= self.furthest.number

    def has_passed(self, stop: Stop) -> bool:
        return self.stars[stop.key] >= WON or self.losses(stop) >= LOSSES_THAT_OPEN_THE_NEXT

    def losses(self, stop: Stop) -> int:
        """They stop counting once the stop is won."""
        return 0 if self.stars[stop.key] >= WON else self._losses[stop.key]


def of(player: Player | None) -> Progress:
    return Progress(ended_attempts(player) if player else ())


def ended_attempts(player: Player) -> list[Attempt]:
    """In the order in which they ended, each with its stars. The latest may not have stored them yet."""
    ended = player.journey_attempts.filter(match__ended_at__isnull=False, match__void=False)
    attempts = list(ended.order_by("match__ended_at"))
    if new := {attempt.match_id: attempt for attempt in attempts if attempt.stars is None}:
        for table in repository.load_tables(list(new)):
            new[table.id].stars = stars_for(table, STOPS[new[table.id].stop])
    return attempts


def store_stars(table: Table) -> None:
    """So that they stay as they are, whatever a later version counts as meeting the goal."""
    for attempt in Attempt.objects.filter(match=table.id, stars=None) if table.policy == POLICY else ():
        attempt.stars = stars_for(table, STOPS[attempt.stop])
        attempt.save(update_fields=["stars"])


def stars_for(table: Table, stop: Stop) -> int:
    if table.status != "finished" or not table.was_played(PLAYER):
        return 0
    if table.own_winner != PLAYER:
        return FINISHED
    return WON_WITH_THE_GOAL if stop.goal.is_met(played(table)) else WON


def played(table: Table) -> Played:
    states = engine.positions(table.deal, table.moves) if table.deal else ()
    return list(zip(states, table.moves, strict=False))
