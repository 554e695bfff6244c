"""Dealing a tournament's rounds, and moving on when their tables have ended. Each step is safe to repeat."""

from collections.abc import Sequence
from contextlib import suppress
from datetime import timedelta
from itertools import groupby
from typing import Literal

from django.db.models import Exists, F, OuterRef, Q, QuerySet
from django.db.models.functions import Coalesce
from django.utils import timezone
from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.accounts.models import Player
from games.events import organiser_controls
from games.groups.models import Group
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.actions import dealt_tables, setup
from games.matches.domain.table import Options, Table
from games.matches.models import Match
from games.matches.runtime import live_tables
from games.matches.storage import repository
from games.tournaments import final, pairing, plans, roster
from games.tournaments.actions import entries
from games.tournaments.models import POLICY, Placement, Tournament
from games.tournaments.roster import Entrant

Status = Literal["waiting", "playing", "finished"]

ANY_FINAL_TO_COME = """
    SELECT 1 FROM tournaments_placement placement JOIN tournaments_entry entry ON entry.id = entry_id
    JOIN tournaments_tournament tournament ON tournament.id = tournament_id
    WHERE placement.match_id IS NULL AND placement.round > tournament.rounds LIMIT 1
"""
FORGOTTEN_AFTER = timedelta(days=60)


def status(tournament: Tournament) -> Status:
    """It is finished with its last move, a moment before `ended_at` says so."""
    if tournament.ended_at:
        return "finished"
    if not tournament.round:
        return "waiting"
    is_over = next_round(tournament) > tournament.last_round and not tournament.open_matches().exists()
    return "finished" if is_over else "playing"


def next_round(tournament: Tournament) -> int:
    """The round that the next deal belongs to. That is the present one while it has a heat to come."""
    return tournament.round + (not plans.waiting(tournament).filter(round=tournament.round).exists())


def deal_round(tournament: Tournament, number: int) -> None:
    """For a program: everyone is seated at once, whether or not they are there."""
    with organiser_controls.locked(tournament):
        if number <= tournament.round and (number != next_round(tournament) or tournament.open_matches()):
            return
        _require_a_deal_to_come(tournament)
        if number > tournament.last_round:
            raise Refusal("illegal", _("This tournament has no such round."))
        if number != next_round(tournament):
            raise _round_not_over()
        _deal(tournament, roster.entrants(tournament), in_heats=False)


def deal_heat(tournament: Tournament, *, heats_seen: int) -> None:
    """For the organiser's button. Those who are away miss the round, or the final."""
    with organiser_controls.locked(tournament):
        if tournament.heats_dealt != heats_seen:
            return
        _require_a_deal_to_come(tournament)
        entrants = roster.entrants(tournament)
        at_hand = roster.at_hand(tournament, entrants)
        _deal(tournament, at_hand, in_heats=True, asleep=_of_later_heats(tournament, entrants, at_hand))


def playing_in(group: int) -> QuerySet[Tournament]:
    """The group's live tournaments that have a table open."""
    open_tables = Match.objects.filter(event=OuterRef("pk"), ended_at=None)
    return Tournament.objects.filter(Exists(open_tables), group=group, is_live=True, ended_at=None)


def finish_tables(tournament: Tournament) -> None:
    """A live table that had not begun uses up nobody's round: its players wait for the next deal."""
    with organiser_controls.locked(tournament):
        tables = list(tournament.open_matches().values_list("id", flat=True))
        organiser_controls.finish(tournament)
        not_begun = plans.dealt(tournament).filter(match__in=tables, match__status="abandoned")
        if tournament.is_live and (matches := set(not_begun.values_list("match", flat=True))):
            not_begun.update(match=None)
            tournament.entries.filter(match__in=matches).update(match=None)
            if not plans.dealt(tournament).filter(round=tournament.round).exists():
                tournament.entries.filter(first_round__gt=tournament.round).update(
                    first_round=tournament.round
                )
                tournament.round -= 1
                tournament.save()
            players = tournament.entries.exclude(player=None).values_list("player", flat=True)
            publish(*(topic("assignment", each) for each in players))
            tell_everyone(tournament)


def is_in_mid_round(tournament: Tournament) -> bool:
    """Some heats of the round have been dealt, and some have not."""
    return next_round(tournament) == tournament.round


def end(tournament: Tournament) -> None:
    """Before its last round, if the organiser says so. The rounds that every heat has played decide."""
    with organiser_controls.locked(tournament):
        if not tournament.ended_at:
            this_round = plans.dealt(tournament).filter(round=tournament.round)
            had_a_heat_to_come = is_in_mid_round(tournament)
            finish_tables(tournament)
            this_heat = this_round.filter(match__created_at__gte=tournament.dealt_at or timezone.now())
            if had_a_heat_to_come or (is_in_mid_round(tournament) and not this_heat.exists()):
                this_round.update(counts=False)
            _close(tournament)


def end_those_of(group: Group) -> None:
    for tournament in group.tournaments.filter(ended_at=None):
        end(tournament)


def move_on(tournament: Tournament) -> None:
    """Once no table is playing: ends it, or announces the next round, and over days deals that too."""
    with organiser_controls.locked(tournament):
        if tournament.ended_at or not tournament.round or tournament.open_matches().exists():
            return
        number = next_round(tournament)
        if number > tournament.last_round:
            _close(tournament)
        elif not tournament.is_live:
            with suppress(Refusal):  # The site is about to rest, or everyone has gone. `tidy` tries again.
                _deal(tournament, roster.entrants(tournament), in_heats=False)
        elif number > tournament.round:
            plans.make(tournament, number, _expected(tournament, number))
        tell_everyone(tournament)


def announce_finals() -> None:
    """A final seats those who are there. While a board is open, the tablets must name whom it names."""
    waiting = Placement.objects.filter(match=None, round__gt=F("entry__tournament__rounds"))
    for tournament in Tournament.objects.filter(pk__in=waiting.values("entry__tournament"), is_live=True):
        if live_tables.players_at(tournament.organisers_location):
            _announce_final(tournament)


def _announce_final(tournament: Tournament) -> None:
    with organiser_controls.locked(tournament):
        announced = list(plans.waiting(tournament).values_list("entry", flat=True))
        at_hand = roster.at_hand(tournament, roster.entrants(tournament))
        finalists = [each.entry for each in final.choose(tournament, at_hand).seated]
        if announced and finalists and finalists != announced and next_round(tournament) > tournament.rounds:
            plans.make(tournament, tournament.rounds + 1, at_hand)
            tell_everyone(tournament)


def tidy() -> None:
    """Ends forgotten tournaments, and deals a round over days that could not be dealt in its turn."""
    unfinished = Tournament.objects.filter(ended_at=None).alias(moved_at=Coalesce("dealt_at", "created_at"))
    has_nobody_to_deal = Q(organiser=None, group=None) & (Q(is_live=True) | Q(round=0))
    for tournament in unfinished.filter(
        Q(moved_at__lt=timezone.now() - FORGOTTEN_AFTER) | has_nobody_to_deal
    ):
        if not tournament.open_matches().exists():
            end(tournament)
    for tournament in unfinished.filter(is_live=False, round__gt=0):
        move_on(tournament)


def tell_everyone(tournament: Tournament) -> None:
    publish(tournament.board_topic, topic("tournament", tournament.pk))


def correct_for(table: Table) -> None:
    """A void match can change who is in the final."""
    for tournament in _that_dealt(table):
        move_on(tournament)
        tell_everyone(tournament)


def move_on_after(table: Table) -> None:
    """A round's tables can all end together, and only the first of them need move it on."""
    for tournament in _that_dealt(table).filter(ended_at=None):
        if not plans.waiting(tournament).exists():
            move_on(tournament)


def has_ended_with(table: Table) -> bool:
    """A tournament that has ended keeps the points and the wins that its podium was made from."""
    return _that_dealt(table).exclude(ended_at=None).exists()


def _that_dealt(table: Table) -> QuerySet[Tournament]:
    return Tournament.objects.filter(pk=table.event) if table.event else Tournament.objects.none()


def _require_a_deal_to_come(tournament: Tournament) -> None:
    if status(tournament) == "finished":
        raise Refusal("illegal", _("This tournament is over."))
    if tournament.open_matches().exists():
        raise _round_not_over()
    if tournament.group and tournament.is_live:
        lessons = tournament.group.lessons.filter(ended_at=None).exclude(tournament=tournament)
        if lessons.exists() or playing_in(tournament.group.pk).exists():
            message = _("This group is in a lesson or another tournament. First press “Bring the class in”.")
            raise Refusal("illegal", message)


def _round_not_over() -> Refusal:
    return Refusal("not_finished", _("The round before that one has not ended."))


def _expected(tournament: Tournament, number: int) -> list[Entrant]:
    """Someone who missed the last round is not announced. If they are back by the deal, they are dealt in."""
    played = set(plans.placements(tournament).filter(round=tournament.round).values_list("entry", flat=True))
    return [
        each
        for each in roster.entrants(tournament)
        if each.entry.pk in played or each.entry.first_round == number or number > tournament.rounds
    ]


def _of_later_heats(
    tournament: Tournament, entrants: Sequence[Entrant], at_hand: Sequence[Entrant]
) -> list[Entrant]:
    """Those who are away, and whose turn at their tablet has not come. They keep their place."""
    if next_round(tournament) > tournament.rounds:
        return []
    away = [each for each in entrants if each.device and each not in at_hand]
    if heats := dict(plans.waiting(tournament).values_list("entry", "heat")):
        return [each for each in away if heats.get(each.entry.pk, 0) > min(heats.values())]
    first_at = {each.device: each for each in reversed(away)}
    return [] if tournament.round else [each for each in away if each is not first_at[each.device]]


def _deal(
    tournament: Tournament, entrants: Sequence[Entrant], *, in_heats: bool, asleep: Sequence[Entrant] = ()
) -> None:
    setup.require_open_for_matches()
    still_there = Player.objects.keep_from_deletion([each.player.pk for each in entrants])
    number, entrants = next_round(tournament), [each for each in entrants if each.player.pk in still_there]
    if not tournament.round and len(entrants) < entries.FEWEST_PLAYERS:
        raise Refusal("illegal", _("It takes three players to begin."))
    have_played = set(plans.dealt(tournament).filter(round=number).values_list("entry", flat=True))
    to_play = [
        each for each in entrants if each.entry.pk not in have_played and each.entry.first_round <= number
    ]
    if not to_play and not have_played:
        raise Refusal("illegal", _("Nobody is here to be dealt in."))
    if tournament.paused_at:
        organiser_controls.unpause(tournament)
    planned = plans.make(tournament, number, to_play)
    tournament.heats_dealt += 1
    if not planned:  # Everyone in the round's last heat has gone.
        tournament.save()
        move_on(tournament)
        return
    heat = [each for each in planned if not in_heats or each.heat == planned[0].heat]
    if number > tournament.rounds:
        final.note_passed_over(tournament, to_play)
    tournament.round, tournament.dealt_at = number, timezone.now()
    minutes = tournament.round_minutes
    tournament.ends_at = tournament.dealt_at + timedelta(minutes=minutes) if minutes else None
    tournament.save()
    _store_tables(tournament, heat, to_play)
    _send_to_tables(tournament, heat, entrants)
    if asleep:
        dealt_in = {each.entry_id for each in heat}
        plans.make(
            tournament, number, [*(each for each in to_play if each.entry.pk not in dealt_in), *asleep]
        )
    tell_everyone(tournament)


def _store_tables(tournament: Tournament, heat: list[Placement], entrants: Sequence[Entrant]) -> None:
    players = {each.entry.pk: repository.seat_for(each.player, each.device) for each in entrants}
    plan = [list(seats) for _table, seats in groupby(heat, lambda each: each.table)]
    seconds, rules = tournament.turn_seconds, tournament.rules
    tables = dealt_tables.deal(
        [[players[seat.entry_id] for seat in seats] for seats in plan],
        Options(live_turn_seconds=seconds, rules=rules)
        if tournament.is_live
        else Options(pace="async", async_turn_seconds=seconds, rules=rules),
        pairing.FEWEST_SEATS,
        group=tournament.group_id,
        event=tournament.pk,
        policy=replace(POLICY, owner_may_watch=tournament.group_id is None),
        owner=tournament.organiser_id,
        ends_at=tournament.ends_at,
    )
    for seats, table in zip(plan, tables, strict=True):
        for seat in seats:
            seat.match_id = table.id
    Placement.objects.bulk_update(heat, ["match"])


def _send_to_tables(tournament: Tournament, heat: list[Placement], entrants: Sequence[Entrant]) -> None:
    """A device that another player is holding is handed over."""
    match_of = {seat.entry_id: seat.match_id for seat in heat}
    wanted = {each.device for each in entrants if each.entry.pk in match_of} - {""}
    for entry, _player, device in entrants:
        entry.match_id = match_of.get(entry.pk)
        entry.must_hand_over = entry.match_id is None and device in wanted
    tournament.entries.update(match=None, must_hand_over=False)
    tournament.entries.bulk_update([each.entry for each in entrants], ["match", "must_hand_over"])
    if tournament.is_live:
        # A child who came too late to enter may be holding the tablet of one who plays.
        lesson = tournament.running_lesson()
        children = lesson.attendances.values_list("child", flat=True) if lesson else []
        told = {*(each.player.pk for each in entrants), *children}
        publish(*(topic("assignment", each) for each in told))


def _close(tournament: Tournament) -> None:
    if tournament.paused_at:
        organiser_controls.unpause(tournament)
    tournament.ended_at = timezone.now()
    tournament.save()
    plans.waiting(tournament).delete()
    tournament.entries.update(match=None, must_hand_over=False)
    players = list(
        tournament.entries.filter(withdrawn_by="").exclude(player=None).values_list("player", flat=True)
    )
    publish(*(topic("assignment" if tournament.is_live else "matches", each) for each in players))
    tell_everyone(tournament)
