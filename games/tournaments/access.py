"""Who may see, enter, run and show a tournament, and how much of its standings they get."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches.domain import codes
from games.tournaments.models import Entry, Tournament


def may_see(viewer: Viewer, tournament: Tournament) -> bool:
    return viewer.moderates or is_listed_for(viewer, tournament)


def is_listed_for(viewer: Viewer, tournament: Tournament) -> bool:
    """A child who has moved to another class keeps the ended tournaments that they were in."""
    entry = _own_entries(viewer).filter(tournament=tournament)
    if may_enter(viewer, tournament):
        return tournament.group_id is not None or may_run(viewer, tournament) or entry.exists()
    return bool(viewer.player.is_child and tournament.group_id and tournament.ended_at) and entry.exists()


def listed_tournaments(viewer: Viewer) -> QuerySet[Tournament]:
    """Newest first. A guest who has since become a child no longer sees the strangers whom they met."""
    listed = Q(group__in=viewer.groups)
    if viewer.meets_strangers:
        listed |= Q(group=None) & (
            Q(organiser=viewer.pk) | Q(pk__in=_own_entries(viewer).values("tournament"))
        )
    if viewer.player.is_child:
        listed |= Q(
            group__isnull=False, ended_at__isnull=False, pk__in=_own_entries(viewer).values("tournament")
        )
    return Tournament.objects.select_related("group", "organiser").filter(listed).order_by("-created_at")


def find_tournament(viewer: Viewer, key: str) -> Tournament:
    """The same answer for one that is not there and for one that the viewer may not see."""
    found = Tournament.objects.select_related("group", "organiser").filter(key=key)
    if codes.is_an_id(key) and (tournament := found.first()) and may_see(viewer, tournament):
        return tournament
    raise no_such_tournament()


def may_enter(viewer: Viewer, tournament: Tournament) -> bool:
    """A group's is for its members. A private one is for anyone with the code who may meet strangers."""
    return tournament.group_id in viewer.groups if tournament.group_id else viewer.meets_strangers


def may_run(viewer: Viewer, tournament: Tournament) -> bool:
    """Anyone who looks after its group can stand in for the organiser."""
    return (
        viewer.manages(tournament.group_id) if tournament.group_id else viewer.pk == tournament.organiser_id
    )


def may_show(viewer: Viewer, tournament: Tournament) -> bool:
    """Whether they may put it on a big screen."""
    return may_run(viewer, tournament) or (
        may_enter(viewer, tournament) and tournament.is_played_by(viewer.pk)
    )


def may_see_every_rank(viewer: Viewer, tournament: Tournament) -> bool:
    """Anyone else gets the leaders and their own points, so that nobody can tell who is last."""
    return may_run(viewer, tournament) or viewer.moderates


def require_organiser(viewer: Viewer, tournament: Tournament) -> None:
    if not may_run(viewer, tournament):
        raise Refusal("forbidden", _("Only the organiser can do that."))


def no_such_tournament() -> Refusal:
    return Refusal("not_found", _("There is no such tournament."))


def _own_entries(viewer: Viewer) -> QuerySet[Entry]:
    """Someone whom the organiser took out before they had played was never in it."""
    return viewer.player.entries.exclude(withdrawn_by=Entry.WithdrawnBy.ORGANISER, placements=None)
