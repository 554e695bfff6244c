"""Who sits at a table: opening it, joining, dealing and leaving."""

from collections.abc import Sequence

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games import engine
from games.accounts.avatars import ANIMALS, Face
from games.bots import Level
from games.lib.refusals import Refusal
from games.matches.domain import codes, slap_round
from games.matches.domain.table import Moment, Options, Seat, Table


def open_table(match_id: str, host: Seat, options: Options, bots: Sequence[Level], moment: Moment) -> Table:
    if len(bots) >= options.capacity:
        raise Refusal(
            "invalid", "bots: " + _("There are too many bots for this many seats: one seat is yours.")
        )
    require_ratable(options)
    table = Table(
        id=match_id,
        code=codes.new_code(),
        options=options,
        seats=(with_usual_head_start(host, options),),
        owner=host.player,
        host=host.player,
        created_at=moment.now,
        touched_at=moment.now,
        waiting_since=moment.now,
    )
    for level in bots:
        table = add_bot(table, level, moment)
    return table


def join(table: Table, seat: Seat) -> Table:
    return table if table.seat_of(seat.player) is not None else _with_new_seat(table, seat)


def with_usual_head_start(seat: Seat, options: Options) -> Seat:
    return replace(
        seat, head_start_ms=0 if options.rated else max(seat.head_start_ms, seat.usual_head_start_ms)
    )


def add_bot(table: Table, level: Level, moment: Moment) -> Table:
    require_unrated(table)
    taken = {word for seat in table.seats for word in (Face.read(seat.avatar).animal, seat.name.casefold())}
    animal = moment.chance.choice([animal for animal in ANIMALS if animal not in taken] or list(ANIMALS))
    return _with_new_seat(table, Seat(None, "", animal, level))


def add_third_racer(table: Table, moment: Moment) -> Table:
    """Two players have no slap races, so they may add a bot even to a table for two."""
    require_waiting(table)
    if len(table.seats) != 2 or table.expected:
        return table
    roomy = replace(table.options, capacity=max(3, table.options.capacity))
    return add_bot(table.replace(options=roomy), "easy", moment)


def remove(table: Table, number: int) -> Table:
    """Frees a seat before the deal."""
    require_waiting(table)
    require_seat(table, number)
    if table.seats[number].player == table.host:
        raise Refusal("illegal", _("You cannot remove yourself. Leave the table instead."))
    if table.seats[number].player == table.owner:
        raise Refusal("forbidden", _("That player opened this table, so they cannot be removed."))
    removed = (*table.removed, player) if (player := table.seats[number].player) else table.removed
    return table.replace(seats=table.seats[:number] + table.seats[number + 1 :], removed=removed[-50:])


def fill_and_start(table: Table, moment: Moment) -> Table:
    """After Find players. Whoever has gone loses their seat first, and the others wait out the time."""
    # A server that has only just started does not know yet who is there.
    gone = set(table.people) - moment.present if moment.up_since <= table.created_at else set()
    if gone:
        for player in gone:
            table = leave(table, player, moment)
        return table
    while table.free_seats > 0:
        table = add_bot(table, "easy", moment)
    return start(table, moment)


def start(table: Table, moment: Moment, *, dealer: int | None = None) -> Table:
    require_waiting(table)
    if len(table.seats) < engine.MIN_SEATS:
        raise Refusal("illegal", _("It takes two to play. Invite a friend or add a bot."))
    dealer = _next_dealer(table) if dealer is None else dealer
    deal = engine.shuffle_and_deal(len(table.seats), moment.chance, dealer, rules=table.options.rules)
    return start_with(table, deal, moment)


def start_with_the_host(table: Table, moment: Moment) -> Table:
    """The first seat has the first move. A SWAP that is turned up would give that to the dealer."""
    while (dealt := start(table, moment, dealer=len(table.seats) - 1)).state.turn != 0:
        pass
    return dealt


def start_with(table: Table, deal: engine.Deal, moment: Moment) -> Table:
    return table.replace(
        status="playing", deal=deal, game=engine.begin(deal), started_at=moment.now, waiting_since=moment.now
    )


def replace_a_bot(table: Table, seat: Seat) -> Table:
    """A latecomer takes over a bot's cards, if there is one and they have never sat here."""
    number = next((number for number, each in enumerate(table.seats) if each.bot), None)
    if (
        table.status != "playing"
        or number is None
        or table.seat_of(seat.player, even_if_left=True) is not None
    ):
        return table
    if current := table.slap_round:  # The bot's time must not count as theirs.
        reactions = {racer: time for racer, time in current.reactions.items() if racer != number}
        table = table.replace(slap_round=replace(current, reactions=reactions))
    seat = replace(with_usual_head_start(seat, table.options), joined_at=table.version)
    seats = (*table.seats[:number], seat, *table.seats[number + 1 :])
    return table.replace(seats=seats, not_arrived=(*table.not_arrived, seat.player))


def leave(table: Table, player: int, moment: Moment) -> Table:
    """After the deal a bot takes the seat and its cards, for good."""
    number = table.seat_of(player)
    if number is None or table.has_ended:
        return table
    if table.status == "waiting":
        table = table.replace(seats=table.seats[:number] + table.seats[number + 1 :])
    else:
        table = slap_round.excuse(table, number).with_seat(number, left_at=table.version, covered=False)
    return table if table.people else abandon(table, moment)


def abandon(table: Table, moment: Moment) -> Table:
    return table.replace(
        status="abandoned", ended_at=moment.now, slap_round=None, paused_at=None, begins_at=None
    )


def require_waiting(table: Table) -> None:
    if table.status == "abandoned":
        raise Refusal("started", _("This table has closed."))
    if table.status != "waiting":
        raise Refusal("started", _("The cards have been dealt already."))


def require_unrated(table: Table) -> None:
    if table.options.rated:
        raise not_ratable()


def require_ratable(options: Options) -> None:
    if options.rated and options.rules:
        raise Refusal("invalid", "rules: " + not_ratable().message)


def require_own_devices_if_rated(table: Table) -> None:
    if table.options.rated and table.devices < len(table.people):
        raise Refusal("illegal", _("In a rated match, each player needs their own device."))


def not_ratable() -> Refusal:
    return Refusal(
        "illegal", _("A rated match is for accounts only, with no bots, head starts or house rules.")
    )


def require_seat(table: Table, number: int) -> None:
    if not 0 <= number < len(table.seats):
        raise Refusal("not_found", _("There is no such seat at this table."))


def number_of(table: Table, seat: int | str) -> int:
    """`seat` is a number already, or a `Seat.occupant`."""
    if isinstance(seat, int):
        return seat
    occupants = [each.occupant for each in table.seats]
    if seat not in occupants:
        raise seats_changed()
    return occupants.index(seat)


def seats_changed() -> Refusal:
    return Refusal("stale", _("The seats have changed. Have another look."))


def require_a_free_seat(table: Table, player: int | None) -> None:
    require_waiting(table)
    if table.free_seats < 1 and player not in table.expected:
        raise Refusal("full", _("Every seat at this table is taken."))


def _with_new_seat(table: Table, seat: Seat) -> Table:
    require_a_free_seat(table, seat.player)
    seats = (*table.seats, with_usual_head_start(seat, table.options))
    if seat.former_number is not None:
        # A rematch keeps the old order, whoever comes first. Newcomers go last.
        seats = tuple(sorted(seats, key=lambda each: (each.former_number is None, each.former_number)))
    return table.replace(seats=seats, expected=tuple(each for each in table.expected if each != seat.player))


def _next_dealer(table: Table) -> int | None:
    """In a rematch the deal moves left."""
    if table.former_dealer is None:
        return None
    for number, seat in enumerate(table.seats):
        if seat.former_number is None or seat.former_number > table.former_dealer:
            return number
    return 0
