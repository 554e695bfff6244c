"""How far a player has come, and their stars, worked out from their stored matches and puzzles."""

from collections import Counter, defaultdict
from collections.abc import Collection, Iterable
from datetime import datetime

from games import engine
from games.accounts.models import Player
from games.journey.goals import PLAYER, Played
from games.journey.models import POLICY, Attempt
from games.journey.path import GUIDED_GAME, PATH, Exercise, Step
from games.journey.stops import STOPS, Stop
from games.lib import database
from games.matches.domain.table import Table
from games.matches.storage import repository

FINISHED, WON, WON_WITH_THE_GOAL = 1, 2, 3  # The stars.
LOSSES_THAT_OPEN_THE_NEXT = 3

# The journey's own matches are left out, since their stars are stored.
_SO_FAR = f"""
    WITH moment AS (SELECT coalesce(%(before)s::timestamptz, 'infinity') AS before)
    SELECT player, (
        SELECT coalesce(json_agg(json_build_array(match_id, stop, stars)), '[]')
        FROM journey_attempt JOIN matches_match match ON match.id = match_id
        WHERE player_id = player AND ended_at < before AND NOT void
    ), (
        SELECT coalesce(sum(CASE WHEN won THEN {WON} ELSE {FINISHED} END), 0) FROM results_outcome outcome
        WHERE player_id = player AND ended_at < before AND NOT "left"
            AND NOT EXISTS (SELECT FROM journey_attempt WHERE match_id = outcome.match_id)
    ),
    ARRAY(SELECT puzzle FROM puzzles_solvedpuzzle WHERE player_id = player AND solved_at < before),
    ARRAY(SELECT exercise FROM journey_finishedexercise WHERE player_id = player)
    FROM moment, unnest(%(players)s::bigint[]) player
"""


class Progress:
    def __init__(
        self,
        attempts: Iterable[Attempt] = (),
        from_other_matches: int = 0,
        puzzles: Collection[str] = (),
        exercises: Collection[str] = (),
    ) -> None:
        self.attempts, self.puzzles = list(attempts), set(puzzles)
        self._from_other_matches, self._exercises = from_other_matches, exercises
        self.stars = defaultdict[str, int](int)  # The best at each stop.
        self._losses = Counter[str]()
        for attempt in self.attempts:
            self.stars[attempt.stop] = max(self.stars[attempt.stop], attempt.stars or 0)
            self._losses[attempt.stop] += attempt.stars == FINISHED

    @property
    def total(self) -> int:
        """Every match gives its stars again. A stop's goal and a puzzle give theirs once."""
        from_stops = sum(min(attempt.stars or 0, WON) for attempt in self.attempts)
        goals = sum(best == WON_WITH_THE_GOAL for best in self.stars.values())
        return from_stops + goals + self._from_other_matches + len(self.puzzles)

    def after(self, match: Attempt | int) -> "Progress":
        """With one more match: an attempt at a stop, or the stars of any other."""
        attempts, others = ([match], 0) if isinstance(match, Attempt) else ([], match)
        return Progress(
            [*self.attempts, *attempts], self._from_other_matches + others, self.puzzles, self._exercises
        )

    @property
    def furthest(self) -> Stop:
        """The last match that is open."""
        stops = list(STOPS.values())
        passed = max((stop.number for stop in stops if self.has_passed(stop)), default=0)
        return stops[min(passed, len(stops) - 1)]

    @property
    def next_step(self) -> Step:
        """The furthest match, or an exercise just before it that they have neither done nor passed by."""
        stop, has_played = self.furthest, self.attempts or self._from_other_matches
        before = PATH[PATH.index(stop) - 1]
        is_passed_by = self.stars[stop.key] or (before is GUIDED_GAME and has_played)
        return (
            before if isinstance(before, Exercise) and not (is_passed_by or self.has_passed(before)) else stop
        )

    def is_open(self, step: Step) -> bool:
        return PATH.index(step) <= PATH.index(self.furthest)

    def has_passed(self, step: Step) -> bool:
        if isinstance(step, Exercise):
            return self.puzzles.issuperset(step.puzzles) if step.puzzles else step.key in self._exercises
        return self.stars[step.key] >= WON or self.losses(step) >= LOSSES_THAT_OPEN_THE_NEXT

    def stars_at(self, step: Step) -> int:
        return (
            len(self.puzzles.intersection(step.puzzles))
            if isinstance(step, Exercise)
            else self.stars[step.key]
        )

    def losses(self, stop: Stop) -> int:
        """They stop counting once the stop is won."""
        return 0 if self.stars[stop.key] >= WON else self._losses[stop.key]


def of(player: Player | None, before: datetime | None = None) -> Progress:
    return of_each([player.pk], before)[player.pk] if player else Progress()


def of_each(players: Collection[int], before: datetime | None = None) -> dict[int, Progress]:
    """The latest attempts may not have stored their stars yet."""
    rows = database.query(_SO_FAR, {"players": list(players), "before": before})
    attempts = {
        player: [Attempt(match_id=match, stop=stop, stars=stars) for match, stop, stars in own]
        for player, own, *_others in rows
    }
    if new := {each.match_id: each for own in attempts.values() for each in own if each.stars is None}:
        for table in repository.load_tables(list(new)):
            new[table.id].stars = stars_for(table, STOPS[new[table.id].stop])
    return {player: Progress(attempts[player], *others) for player, _own, *others in rows}


def store_stars(table: Table) -> None:
    """So that they stay as they are, whatever a later version counts as meeting the goal."""
    for attempt in Attempt.objects.filter(match=table.id, stars=None) if table.policy == POLICY else ():
        attempt.stars = stars_for(table, STOPS[attempt.stop])
        attempt.save(update_fields=["stars"])


def stars_for_a_seat(table: Table, seat: int) -> int:
    if table.status != "finished" or table.walked_out(seat):
        return 0
    return WON if table.own_winner == seat else FINISHED


def stars_for(table: Table, stop: Stop) -> int:
    stars = stars_for_a_seat(table, PLAYER)
    return WON_WITH_THE_GOAL if stars == WON and stop.goal.is_met(played(table)) else stars


def played(table: Table) -> Played:
    states = engine.positions(table.deal, table.moves) if table.deal else ()
    return list(zip(states, table.moves, strict=False))
