"""What of a match reaches people: a seat's view, and the moves that it saw."""

from collections.abc import Collection
from datetime import datetime
from typing import NotRequired

from typing_extensions import TypedDict

from games import engine
from games.bots import COVER_LEVEL, Level
from games.engine.state import Phase
from games.lib import clock
from games.matches.domain import deadlines, slap_round
from games.matches.domain.table import NO_SEAT, Pace, Status, Table, Visibility


class SeatInView(TypedDict):
    player: int | None
    name: str
    avatar: str
    card_back: str
    table_color: str
    bot: Level | None
    cards: int
    covered: bool
    left_at: int | None
    head_start_ms: int
    wins: int


class PhraseInView(TypedDict):
    revision: int
    seat: int
    phrase: str


class View(TypedDict):
    id: str
    code: NotRequired[str]
    status: Status
    pace: Pace
    rules: engine.Rules
    visibility: Visibility
    rated: bool
    capacity: int
    turn_seconds: int | None
    bot_delay_ms: int
    version: int
    revision: int
    you: int | None
    host: int | None
    dealer: int | None
    seats: list[SeatInView]
    present: list[int]
    hand: list[engine.Card]
    top: engine.Card | None
    color: engine.Color | None
    draw_pile: int
    deadline_in_ms: int | None
    coverable_at: datetime | None
    phase: Phase | None
    turn: int | None
    legal: list[engine.Action]
    winner: int | None
    won_by_stand_in: bool
    phrases: list[PhraseInView]
    paused: bool
    begins_in_ms: int | None
    banked: int
    rematch: str | None
    moves: NotRequired[list[engine.SeenMove]]


def view(table: Table, player: int | None, present: Collection[int]) -> View:
    return as_seen_by(player, table, spectators_view(table, present))


def as_seen_by(player: int | None, table: Table, public: View) -> View:
    """Adds to the spectator's view what only one seat may know."""
    you = table.seat_of(player)
    if you is None:
        return public.copy()
    seen = engine.view(table.game, you) if table.game else _before_the_deal(table, you)
    may_act = (
        you in table.slap_round.awaited if table.slap_round else not (table.has_ended or table.is_stopped)
    )
    may_act &= table.is_live or you == seen["turn"]  # No SWAPs out of turn over days.
    return {
        **public,
        "code": table.code,
        "you": you,
        "hand": seen["hand"],
        "legal": seen["legal"] if may_act else [],
        "banked": len(table.seats[you].bank),
        "rematch": table.rematch,
    }


def behind_a_curtain(view: View, *, is_lifted: bool) -> View:
    """For a seat at a shared screen. Its cards come only if asked for, and only while its turn lasts."""
    is_their_turn = view["turn"] == view["you"] and view["phase"] != "slap"
    return view if is_lifted and is_their_turn else {**view, "hand": [], "legal": []}


def spectators_view(table: Table, present: Collection[int]) -> View:
    seen = engine.view(table.game, None) if table.game else _before_the_deal(table, None)
    return {
        "id": table.id,
        "status": table.status,
        "pace": table.options.pace,
        "rules": table.options.rules,
        "rated": table.options.rated,
        "visibility": table.options.visibility,
        "capacity": table.options.capacity,
        "turn_seconds": table.turn_seconds,
        "bot_delay_ms": table.options.bot_delay_ms,
        "version": table.version,
        "revision": table.revision,
        "you": None,
        "host": table.seat_of(table.host)
        if table.policy.has_host and not table.paused_by_organiser
        else None,
        "dealer": table.deal["dealer"] if table.deal else None,
        "seats": [
            {
                "player": seat.player,
                "name": seat.shown_name,
                "avatar": seat.avatar,
                "card_back": seat.card_back,
                "table_color": seat.table_color,
                "bot": seat.bot if seat.left_at is None else COVER_LEVEL,
                "cards": cards,
                "covered": seat.covered,
                "left_at": seat.left_at,
                "head_start_ms": seat.head_start_ms,
                "wins": table.wins(number),
            }
            for number, (seat, cards) in enumerate(zip(table.seats, seen["hand_sizes"], strict=True))
        ],
        "present": seats_present(table, present),
        "hand": [],
        "top": seen["top"],
        "color": seen["color"],
        "draw_pile": seen["draw_pile"],
        "deadline_in_ms": _deadline_in_ms(table),
        "coverable_at": deadlines.coverable_at(table),
        "phase": "over" if table.has_ended else seen["phase"],
        "turn": None if table.has_ended else seen["turn"],
        "legal": [],
        "winner": seen["winner"],
        "won_by_stand_in": table.won_by_stand_in,
        "phrases": [
            {"revision": said.revision, "seat": said.seat, "phrase": said.phrase} for said in table.said
        ],
        "paused": table.paused_at is not None,
        "begins_in_ms": _ms_until(table.begins_at),
        "banked": 0,
        "rematch": None,
    }


def is_news(before: Table, after: Table, player: int) -> bool:
    """Another seat's slap sends no new view, since that would hurry or distract the other racers."""
    if before.version != after.version or (before.seats, before.host) != (after.seats, after.host):
        return True
    slappers = {seat for seat, digest in after.receipts - before.receipts if seat != NO_SEAT}
    return not slappers or after.seat_of(player) in slappers


def seats_present(table: Table, present: Collection[int]) -> list[int]:
    return [number for number, seat in enumerate(table.seats) if seat.person in present]


def moves_since(table: Table, player: int | None, version: int) -> list[engine.SeenMove]:
    you = table.seat_of(player)
    return [engine.seen_by(move, you) for move in table.moves[version:]]


def _before_the_deal(table: Table, you: int | None) -> engine.SeatView:
    return {
        "you": you,
        "hand": [],
        "hand_sizes": [0] * len(table.seats),
        "top": None,
        "color": None,
        "draw_pile": 0,
        "phase": None,
        "turn": None,
        "legal": [],
        "winner": None,
        "rules": table.options.rules,
    }


def _deadline_in_ms(table: Table) -> int | None:
    # Not the round's real close, which would give away the bots' times.
    deadline = (
        table.slap_round.opened_at + slap_round.LENGTH if table.slap_round else deadlines.turn_deadline(table)
    )
    return _ms_until(deadline)


def _ms_until(deadline: datetime | None) -> int | None:
    return max(0, (deadline - clock.now()) // slap_round.MILLISECOND) if deadline else None
