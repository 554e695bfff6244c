"""What a tournament's board and its big screen show. It is projected, so it never says who is last."""

from itertools import groupby
from typing import NamedTuple

from django.utils import timezone

from games.accounts.models import Player, by_shown_name
from games.events import board_tables
from games.tournaments import final, pairing, plans, roster, standings
from games.tournaments.actions import rounds
from games.tournaments.models import ClassLesson, Entry, Tournament
from games.tournaments.standings import Standing


class Person(NamedTuple):
    id: int
    name: str
    avatar: str
    is_present: bool = True


class Board(NamedTuple):
    status: rounds.Status
    room: board_tables.Room
    lesson: ClassLesson | None  # The one through which its children come in.
    code: str | None  # The one to project, if anyone can still join.
    players: list[Person]
    present: int
    removed: list[Person]
    asking: list[Player]
    heats: int  # In a round, with the devices that they are at now.
    next_round: int
    next_heat: int | None  # None in a round of one heat.
    next_tables: list[list[Person]]
    is_final_by_lot: bool
    passed_over: list[tuple[str, object]]  # For the final: a name, and why. Not for the class to read.
    may_lose_the_round: bool
    leaders: list[Standing]
    podium: list[Standing]


def board(tournament: Tournament) -> Board:
    status, ranked = rounds.status(tournament), standings.of(tournament)
    lesson = tournament.running_lesson()
    entrants = roster.entrants(tournament)
    at_hand = roster.at_hand(tournament, entrants)
    here = {each.player.pk for each in at_hand}
    devices = {each.player.pk: each.device for each in entrants}
    players = {
        entry.pk: _person(player, tournament, is_present=player.pk in here)
        for entry, player, _device in entrants
    }
    latest = tournament.matches.filter(created_at__gte=tournament.dealt_at or timezone.now())
    room = board_tables.room(
        tournament, latest.values_list("id", flat=True), lesson.code_expires_at if lesson else None
    )
    heats = pairing.tables_and_heats(list(devices), devices)[1]
    waiting = list(plans.waiting(tournament))
    next_up = [each for each in waiting if each.heat == waiting[0].heat and each.entry_id in players]
    next_round = rounds.next_round(tournament)
    next_tables = [
        [players[seat.entry_id] for seat in seats]
        for _table, seats in groupby(next_up, lambda each: each.table)
    ]
    if next_up and next_round > tournament.rounds:  # The final is for those who are there at its deal.
        seated, passed = final.choose(tournament, at_hand)
        next_tables = [[players[each.entry] for each in seated if each.entry in players]] if seated else []
    else:
        passed = _passed_over_at_the_deal(tournament, ranked)
    removed = Player.objects.filter(
        entries__tournament=tournament, entries__withdrawn_by=Entry.WithdrawnBy.ORGANISER
    )
    asking = lesson.attendances.filter(is_let_in=False).select_related("child") if lesson else ()
    return Board(
        status=status,
        room=room,
        lesson=lesson,
        code=_code(tournament, lesson) if status != "finished" else None,
        players=list(players.values()),
        present=sum(each.is_present for each in players.values()),
        removed=[_person(each, tournament) for each in removed.order_by(by_shown_name())],
        asking=[each.child for each in asking],
        heats=heats,
        next_round=next_round,
        next_heat=waiting[0].heat if waiting and waiting[-1].heat > 1 else None,
        next_tables=next_tables,
        is_final_by_lot=any(reason == Entry.PassedOver.LOT for _standing, reason in passed),
        passed_over=[(standing.name, reason.label) for standing, reason in passed],
        may_lose_the_round=next_round == tournament.round
        or (heats > 1 and status == "playing" and not waiting),
        leaders=standings.leaders(ranked),
        podium=standings.podium(ranked) if status == "finished" else [],
    )


def _code(tournament: Tournament, lesson: ClassLesson | None) -> str | None:
    """A class's code logs a child in with no password, so only the lesson's short-lived one will do."""
    if tournament.group_id and tournament.is_live:
        return lesson.valid_code if lesson else None
    return tournament.code if tournament.round < tournament.rounds else None


def _person(player: Player, tournament: Tournament, *, is_present: bool = True) -> Person:
    return Person(player.pk, player.name_at(tournament.group_id), player.avatar, is_present)


def _passed_over_at_the_deal(
    tournament: Tournament, ranked: list[Standing]
) -> list[tuple[Standing, Entry.PassedOver]]:
    if tournament.round <= tournament.rounds:
        return []
    reasons = dict(tournament.entries.exclude(passed_over="").values_list("pk", "passed_over"))
    return [(each, Entry.PassedOver(reasons[each.entry])) for each in ranked if each.entry in reasons]
