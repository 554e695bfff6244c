"""How a table behaves. Whoever deals it hands this over, and nobody at the table can change it."""

from typing import Literal

from msgspec import Struct


class Policy(Struct, frozen=True, omit_defaults=True):
    """The defaults are those of a table that a player opens."""

    name: str = ""  # What its dealer calls such tables. No rule of a match depends on it.
    has_host: bool = True  # If not, its dealer is in charge, and deals the next one too.
    takes_visitors: bool = True  # Its code lets people watch, or ask to join its group.
    owner_may_watch: bool = False  # Even with no seat.
    times_every_turn: bool = False  # Even a little player's, and even if all sit at one device.
    covers_unasked: bool = False  # A bot takes the seat of anyone whose turn is overdue, at any pace.
    covers_the_absent: bool = False  # With no turn clock, a bot still takes the seat of someone who is away.
    hints: Literal["against_bots", "always", "never"] = "against_bots"
    when_deserted: Literal["turn_async", "wait", "play_on"] = "turn_async"  # With nobody at a live table.
    is_practice: bool = False  # Its deal was chosen, so it does not count towards a streak.
