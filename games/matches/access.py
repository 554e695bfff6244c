"""Who may see a match, and whom a player has met at one.

A predicate stands beside the queryset that lists the same things, and a property test holds them equal.
"""

from collections.abc import Collection
from datetime import timedelta

from django.db.models import Exists, Max, OuterRef, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import access as accounts
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.groups.models import Membership
from games.lib.refusals import Refusal
from games.matches.domain.table import Table
from games.matches.models import Invitation, Match, Seat

INVITATION_LASTS = timedelta(days=2)
MATCHES_REMEMBERED = 200  # For the list of people whom a player knows.


def may_see(viewer: Viewer | None, table: Table) -> bool:
    """Someone who left, or gave the code, may look on for as long as they may meet those who play."""
    if viewer is None:
        return table.options.visibility == "public"
    has_sat = table.seat_of(viewer.pk, even_if_left=True) is not None
    if has_sat and table.has_ended:
        return True
    if has_strangers_for(viewer, table):
        return False
    is_watcher = viewer.pk in table.watchers and viewer.pk not in table.removed
    return (
        table.seat_of(viewer.pk) is not None
        or ((has_sat or is_watcher) and _is_among_them(viewer, table))
        or viewer.moderates
        or viewer.manages(table.group)
        or (table.policy.owner_may_watch and table.owner == viewer.pk)
        or is_listed_for(viewer, table)
    )


def visible_matches(viewer: Viewer | None) -> QuerySet[Match]:
    if viewer is None:
        return Match.objects.filter(visibility="public")
    if viewer.moderates:
        return Match.objects.all()
    own = Seat.objects.filter(match=OuterRef("pk"), player=viewer.pk)
    is_still_among_them = Q(group__in=viewer.groups) | (Q() if viewer.player.is_child else Q(group=None))
    is_watcher = Q(watchers__contains=[viewer.pk]) & ~Q(removed__contains=[viewer.pk])
    may_watch = (
        Q(Exists(own.filter(left_at=None)))
        | ((Q(Exists(own)) | is_watcher) & is_still_among_them)
        | Q(group__in=viewer.managed_groups)
        | Q(policy__contains={"owner_may_watch": True}, owner=viewer.pk)
        | _listed_for(viewer)
    )
    return Match.objects.filter(Q(Exists(own), ended_at__isnull=False) | (may_watch & _no_strangers(viewer)))


def may_watch_by_code(viewer: Viewer | None, table: Table, avoided: Collection[int] = ()) -> bool:
    """`avoided` are those whom they may not sit with."""
    if table.has_ended or not table.policy.takes_visitors:
        return False
    if viewer is None:
        return table.group is None
    everyone = {seat.player for seat in table.seats if seat.player} | set(table.expected)
    if viewer.pk in table.removed or not everyone.isdisjoint(avoided):
        return False
    if viewer.circle is not None and (table.options.visibility == "public" or not everyone <= viewer.circle):
        return False
    return _is_among_them(viewer, table)


def not_for_watching(table: Table) -> Refusal:
    """The same words for a block as for a removal, so that nobody learns who has blocked them."""
    if table.has_ended:
        return Refusal("started", _("This table has closed."))
    return Refusal("forbidden", _("You cannot watch this table."))


def is_listed_for(viewer: Viewer | None, table: Table) -> bool:
    """Whether they can join or watch it with no code, while the site has such tables."""
    if table.options.visibility == "group":
        return viewer is not None and table.group in viewer.groups
    return table.options.visibility == "public" and accounts.meets_strangers(viewer)


def listed_matches(viewer: Viewer | None) -> QuerySet[Match]:
    return Match.objects.filter(_listed_for(viewer))


def has_strangers_for(viewer: Viewer, table: Table) -> bool:
    """For a guest who was playing with them before a managed child came onto the same device."""
    return viewer.circle is not None and not viewer.circle.issuperset(table.people)


def guests_meet_no_strangers() -> Refusal:
    message = _(
        "A child from a family or class is on this device, so guests here play only with "
        "each other and with that child's group."
    )
    return Refusal("forbidden", message)


def may_ask_to_join(viewer: Viewer | None, table: Table) -> bool:
    return table.group is not None and table.policy.takes_visitors and may_ask_group(viewer, table.group)


def may_ask_group(viewer: Viewer | None, group: int) -> bool:
    """To be let into it. A child of another group may not."""
    if viewer is None or viewer.meets_strangers:
        return viewer is None or group not in viewer.groups
    if viewer.circle == frozenset([viewer.pk]):  # A visitor whom no group has let in yet.
        return True
    # A guest beside a child may ask that child's group, and no other.
    children = Player.objects.filter(managed_by=group, pk__in=viewer.circle or ())
    return group not in viewer.groups and children.exists()


def may_hear_phrases(viewer: Viewer, table: Table) -> bool:
    """An ended match stays open to all who sat in it, and a child may have sat with strangers as a guest."""
    return viewer.meets_strangers or not table.has_ended or table.group in viewer.groups


def may_speak(viewer: Viewer, table: Table) -> bool:
    """An adult who has left a group keeps their seat in its ended matches."""
    return not table.group or table.group in viewer.groups


def shares_the_screen(viewer: Viewer, table: Table) -> bool:
    """Whether they sat down at this device, and someone else did too."""
    mark = viewer.device_mark
    here = [seat.person for seat in table.seats if seat.person and mark and seat.device == mark]
    return len(here) > 1 and viewer.pk in here


def seat_to_read_from(viewer: Viewer, table: Table) -> int | None:
    """Whose cards a replay or a download shows. At a shared screen, only the curtain opens a hand."""
    return None if not table.has_ended and shares_the_screen(viewer, table) else table.seat_of(viewer.pk)


def may_report_or_block(viewer: Viewer, other: Player) -> bool:
    """Anyone whom they have sat with, also if they may not know of them any more."""
    together = Seat.objects.filter(player=other, match__seats__player=viewer.pk)
    return accounts.may_know(viewer, other) or together.exists()


def played_with(viewer: Viewer) -> QuerySet[Player]:
    """The latest first, and only those whom they may still know of."""
    dealt = viewer.player.seats.filter(match__started_at__isnull=False).order_by("-match_created_at")
    met = accounts.known_players(viewer).filter(seats__match__in=dealt.values("match")[:MATCHES_REMEMBERED])
    return met.exclude(pk=viewer.pk).annotate(last_met=Max("seats__match_created_at")).order_by("-last_met")


def invitable_players(viewer: Viewer) -> QuerySet[Player]:
    """Their groups, and those whom they have played with."""
    in_a_group = Membership.objects.filter(group__in=viewer.groups).values("player")
    met = played_with(viewer).values("pk")
    return Player.objects.filter(Q(pk__in=in_a_group) | Q(pk__in=met)).exclude(pk=viewer.pk)


def invitations_to(viewer: Viewer) -> QuerySet[Invitation]:
    """Those that still hold: either of the two may have left the group since."""
    fresh = viewer.player.invitations.filter(
        Q(match__group=None) | Q(match__group__in=viewer.groups),
        match__status="waiting",
        sent_at__gt=timezone.now() - INVITATION_LASTS,
        sender__in=accounts.known_players(viewer),
    )
    fresh = fresh.exclude(match__seats__player=viewer.pk).exclude(sender__in=viewer.player.avoided())
    return fresh.select_related("sender").order_by("-sent_at")


def _is_among_them(viewer: Viewer, table: Table) -> bool:
    """A group's table is for its members, and a managed child keeps to such tables."""
    return table.group in viewer.groups if table.group else not viewer.player.is_child


def _listed_for(viewer: Viewer | None) -> Q:
    listed = Q(visibility="group", group__in=viewer.groups if viewer else [])
    return listed | Q(visibility="public") if accounts.meets_strangers(viewer) else listed


def _no_strangers(viewer: Viewer) -> Q:
    if viewer.circle is None:
        return Q()
    people = Seat.objects.filter(match=OuterRef("pk"), player__isnull=False, left_at=None)
    return ~Q(Exists(people.exclude(player__in=viewer.circle)))
