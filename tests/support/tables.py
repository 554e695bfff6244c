"""Drives a table through time, with no clock, database or server."""

import random
import uuid
from datetime import UTC, datetime, timedelta

from games import engine
from games.matches.domain import attendance, deadlines, play, player_view, seating
from games.matches.domain.table import Moment, Options, Seat
from tests.support.positions import deal_of

NOON = datetime(2027, 1, 5, 12, tzinfo=UTC)


class Sitting:
    """People's ids are their seat numbers at the start. Everyone is present until a test says otherwise."""

    def __init__(self, people, bots=(), seed=0, **options):
        self.now = self.up_since = NOON
        self.chance = random.Random(seed)
        self.present, self.without_script, self.stray_slaps = set(range(people)), set(), {}
        options = Options(**{"capacity": people + len(bots), "bot_delay_ms": 900, **options})
        self.table = seating.open_table("a" * 12, Seat(0, "P0", "fox"), options, (), self.moment)
        for player in range(1, people):
            self.table = seating.join(self.table, Seat(player, f"P{player}", "fox"))
        for level in bots:
            self.table = seating.add_bot(self.table, level, self.moment)

    @classmethod
    def dealt(cls, top, hands, *, draw="", bots=(), **options):
        sitting = cls(len(hands) - len(bots), bots, **options)
        deal = deal_of(top, hands, draw=draw) | {"rules": options.get("rules", {})}
        sitting.do(
            lambda table, moment: seating.start(table, moment).replace(deal=deal, game=engine.begin(deal))
        )
        return sitting

    @property
    def moment(self):
        present = frozenset(self.present)
        return Moment(
            self.now, self.chance, self.up_since, present, present - self.without_script, self.stray_slaps
        )

    @property
    def last(self):
        return self.table.moves[-1]

    def do(self, change=lambda table, moment: table):
        self.table = deadlines.advance(
            change(attendance.take_attendance(self.table, self.moment), self.moment), self.moment
        )

    def wait(self, seconds):
        """Time passes on a running server, whose timers fire when they are due."""
        until = self.now + timedelta(seconds=seconds)
        self.do()
        while (due := deadlines.due_at(self.table)) and due <= until:
            self.now = due
            self.do()
        self.now = until

    def freeze(self, seconds):
        """Time passes while the server is away."""
        self.now += timedelta(seconds=seconds)

    def act(self, player, action, *, version=None, action_id=None):
        version = self.table.version if version is None else version
        submission = play.Submission(action_id or uuid.uuid4().hex, version, action, self.now)
        self.do(lambda table, moment: play.act(table, player, submission, moment))

    def play(self, player, card, **choices):
        self.act(player, {"type": "play", "card": card, **choices})

    def slap(self, player, ms):
        self.act(player, {"type": "slap", "ms": ms})

    def go_away(self, player, seconds):
        self.present.discard(player)
        self.wait(seconds)

    def leave(self, player):
        self.do(lambda table, moment: seating.leave(table, player, moment))

    def view(self, player):
        return player_view.view(self.table, player, self.present)
