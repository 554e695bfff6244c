"""Joining a tournament."""

from collections.abc import Collection

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.viewers import Viewer
from games.events import organiser_controls
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.tournaments import access, roster
from games.tournaments.models import Entry, Tournament

FEWEST_PLAYERS, MOST_PLAYERS = 3, 300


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
    if roster.not_withdrawn(tournament).count() >= MOST_PLAYERS:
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
                0
                if _has_no_round_to_join(tournament)
                else MOST_PLAYERS - roster.not_withdrawn(tournament).count()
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


def _has_no_round_to_join(tournament: Tournament) -> bool:
    return bool(tournament.ended_at) or tournament.round >= tournament.rounds
