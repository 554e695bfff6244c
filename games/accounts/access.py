"""Who may know of whom. Each rule is a predicate beside the queryset that lists the same players."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal, for_adults_only


def may_know(viewer: Viewer | None, other: Player) -> bool:
    """A managed child exists only for their group and the moderators, and knows of nobody outside it."""
    if viewer is None:
        return not other.is_child
    if other.is_child:
        return viewer.moderates or other.managed_by_id in viewer.groups
    if viewer.player.is_child:
        return other.memberships.filter(group__in=viewer.groups).exists()
    return viewer.circle is None or other.pk in viewer.circle


def known_players(viewer: Viewer | None) -> QuerySet[Player]:
    if viewer is None:
        return Player.objects.filter(managed_by=None)
    if viewer.moderates:
        return Player.objects.all()
    if viewer.player.is_child:
        members = Player.objects.filter(memberships__group__in=viewer.groups)
        return Player.objects.filter(pk__in=members.values("pk"))
    others = Q(managed_by=None) if viewer.circle is None else Q(managed_by=None, pk__in=viewer.circle)
    return Player.objects.filter(others | Q(managed_by__in=viewer.groups))


def find_player(viewer: Viewer | None, name: str) -> Player:
    """The same answer for a name that nobody has and for one that the viewer may not know."""
    player = Player.objects.named(name)
    if player is None or not player.is_active or not may_know(viewer, player):
        raise Refusal("not_found", _("Nobody has that name."))
    return player


def name_for(viewer: Viewer | None, other: Player) -> str:
    """What a group calls its child is for its members. Anyone else gets the login name."""
    return other.shown_name if viewer and other.managed_by_id in viewer.groups else other.name


def meets_strangers(viewer: Viewer | None) -> bool:
    return viewer is None or viewer.meets_strangers


def may_open_private_pages(viewer: Viewer) -> bool:
    """One tap on a face gives only play. A guest has no password to ask for, and a token is no face."""
    return viewer.has_given_password or viewer.player.is_guest or not viewer.device


def may_act_as_adult(viewer: Viewer) -> bool:
    """For making, joining and leaving groups: they came by their password, however long ago."""
    return viewer.password_given_at is not None or viewer.is_protected


def require_adult(player: Player) -> None:
    if player.is_guest:
        raise Refusal("forbidden", _("Sign up first. A guest cannot do this."))
    if player.is_child:
        raise for_adults_only()


def may_hand_back(viewer: Viewer, player: Player) -> bool:
    """To log them in at a new browser. An owner may for a guest, and a group's adult for its child."""
    if player.is_guest:
        return viewer.player.is_superuser and viewer.moderates
    return viewer.manages(player.managed_by_id)
