"""Who is in a tournament: joining, and being there to be dealt in."""

from collections.abc import Collection, Sequence
from typing import NamedTuple

from django.db.models import QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import viewers
from games.accounts.models import Player, by_shown_name
from games.accounts.viewers import Viewer
from games.events import access, organiser_controls
from games.events.models import Entry, Tournament
from games.events.whereabouts import latest_login
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.runtime.coordinator import coordinator

FEWEST_PLAYERS, MOST_PLAYERS = 3, 300


class Entrant(NamedTuple):
    """An entry that can be dealt in."""

    entry: Entry
    player: Player
    device: str  # The one that they last played at. Empty over days, when people take turns anyway.


def require_welcome(tournament: Tournament, viewer: Viewer) -> None:
    """The same words whatever the reason, so that nobody learns who has blocked them."""
    is_removed = tournament.entries.filter(
        player=viewer.pk, withdrawn_by=Entry.WithdrawnBy.ORGANISER
    ).exists()
    is_blocked = not tournament.group_id and tournament.organiser_id in viewer.player.avoided()
    if is_removed or is_blocked or not access.may_enter(viewer, tournament):
        raise Refusal("forbidden", _("You cannot join this tournament."))


def require_a_round_to_join(tournament: Tournament) -> None:
    if _has_no_round_to_join(tournament):
        raise Refusal("started", _("This tournament has no more rounds to join."))
    require_room(tournament)


def require_room(tournament: Tournament) -> None:
    if _not_withdrawn(tournament).count() >= MOST_PLAYERS:
        raise Refusal("full", _("A tournament has room for %(most)d players.") % {"most": MOST_PLAYERS})


def join(tournament: Tournament, viewer: Viewer) -> None:
    """Joining again changes nothing, unless they had withdrawn."""
    require_welcome(tournament, viewer)
    with organiser_controls.locked(tournament):
        if not tournament.is_played_by(viewer.pk):
            require_a_round_to_join(tournament)
            fresh = {"withdrawn_by": "", "first_round": tournament.round + 1, "joined_at": timezone.now()}
            tournament.entries.update_or_create(player=viewer.player, defaults=fresh)
            publish(tournament.board_topic, topic("matches", viewer.pk))


def enter_from_lesson(tournament: Tournament, children: Collection[int]) -> None:
    """A child who has withdrawn stays out. One who finds no room stays in the lesson."""
    new = set(children).difference(
        tournament.entries.filter(player__in=children).values_list("player", flat=True)
    )
    if new:
        with organiser_controls.locked(tournament):
            room = (
                0 if _has_no_round_to_join(tournament) else MOST_PLAYERS - _not_withdrawn(tournament).count()
            )
            Entry.objects.bulk_create(
                (
                    Entry(tournament=tournament, player_id=child, first_round=tournament.round + 1)
                    for child in sorted(new)[:room]
                ),
                ignore_conflicts=True,
            )
    publish(tournament.board_topic)


def forget_if_unplayed(tournament: Tournament, player_id: int) -> None:
    """For a name that was tapped by mistake."""
    with organiser_controls.locked(tournament):
        tournament.entries.filter(player=player_id).exclude(placements__match__isnull=False).delete()
        publish(tournament.board_topic)


def entrants(tournament: Tournament) -> list[Entrant]:
    """By name. A ban, leaving the group or being kept from strangers takes a player out while it lasts."""
    rows = list(
        _not_withdrawn(tournament)
        .filter(player__is_active=True)
        .annotate(device=latest_login("player", "device"))
        .order_by(by_shown_name("player__"))
    )
    found = viewers.of_each([entry.player_id for entry in rows if entry.player_id])
    players = {each.pk: each.player for each in found if access.may_enter(each, tournament)}
    return [
        Entrant(entry, player, (entry.device or "") if tournament.is_live else "")
        for entry in rows
        if (player := players.get(entry.player_id or 0)) and not player.is_barred
    ]


def at_hand(tournament: Tournament, entrants: Sequence[Entrant]) -> list[Entrant]:
    """Those who are there to be dealt in. Over days that is everyone.

    Players at one device are there together. A child who is on no device has been logged out.
    """
    if not tournament.is_live:
        return list(entrants)
    present = coordinator().players_at(tournament.board_topic)
    awake = {each.device for each in entrants if each.player.pk in present} - {""}
    return [
        each
        for each in entrants
        if each.device in awake or (each.player.pk in present and not each.player.is_child)
    ]


def _not_withdrawn(tournament: Tournament) -> QuerySet[Entry]:
    return tournament.entries.filter(withdrawn_by="", player__isnull=False)


def _has_no_round_to_join(tournament: Tournament) -> bool:
    return bool(tournament.ended_at) or tournament.round >= tournament.rounds
