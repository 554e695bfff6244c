"""Reaction times banked in advance, for the slap rounds of an async match."""

from datetime import datetime

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.engine import slap_race
from games.lib.refusals import Refusal
from games.matches.domain import play, slap_round
from games.matches.domain.table import Banked, Moment, Table

CAPACITY = 3
WAIT_MS = range(1000, 3001)


def require_room(table: Table, player: int) -> int:
    number = play.seated(table, player)
    play.require_playing(table)
    if table.is_live:
        raise Refusal("illegal", _("Slaps are banked only in a match that is played over days."))
    if len(table.seats) < 3:
        raise Refusal("illegal", _("With two players there is no slap race."))
    if len(table.seats[number].bank) >= CAPACITY:
        raise Refusal("full", _("You have three slaps ready already."))
    return number


def cue(table: Table, moment: Moment, *, player: int, attempt: str) -> Table:
    """Stored as a miss until it is answered, so that a slow try cannot be thrown away."""
    number = require_room(table, player)
    banked = Banked(attempt, moment.now, jumped=slap_round.just_slapped(player, moment))
    return table.with_seat(number, bank=(*table.seats[number].bank, banked))


def answer(
    table: Table, moment: Moment, *, player: int, attempt: str, claim_ms: float, arrived_at: datetime
) -> Table:
    """Only the first answer counts, and only in time."""
    number, banked = play.seated(table, player), find(table, player, attempt)
    if banked.reaction or arrived_at > banked.cued_at + slap_round.LENGTH:
        return table
    seat = table.seats[number]
    elapsed_ms = max(0, (arrived_at - banked.cued_at) / slap_round.MILLISECOND)
    # The head start is added in the round that uses it.
    reaction = slap_race.count(claim_ms, elapsed_ms, jumped=banked.jumped, head_start_ms=0)
    answered = replace(banked, reaction=reaction)
    return table.with_seat(number, bank=tuple(answered if each is banked else each for each in seat.bank))


def find(table: Table, player: int, attempt: str) -> Banked:
    for banked in table.seats[play.seated(table, player)].bank:
        if banked.attempt == attempt:
            return banked
    raise Refusal("not_found", _("There is no such try, or a slap round has used it."))
