"""A family's one table: a lasting link that leads to whatever its members are playing together."""

from datetime import timedelta
from uuid import uuid4

from django.db.models import QuerySet
from django.utils import timezone

from games.accounts.viewers import Viewer
from games.groups.models import Group
from games.matches.actions import setup
from games.matches.models import Match, with_seats
from games.matches.runtime import live_tables

TIME_TO_ARRIVE = timedelta(seconds=15)  # Whoever opened a room may still be loading its page.


def families() -> QuerySet[Group]:
    return Group.objects.filter(is_family=True, archived_at=None)


def renew_link(family: Group) -> None:
    Group.objects.filter(pk=family.pk).update(table_key=uuid4())


def current(family: Group, viewer: Viewer) -> Match | None:
    """One that they sit at, else a room with someone in it, else a match to watch. None if all is quiet."""
    found = _open_tables(family, viewer)
    own = [each for each in found if viewer.pk in _people(each)]
    rooms = [each for each in found if _is_waiting_for_more(each) and each not in own]
    playing = [each for each in found if each.status == "playing" and not each.deserted_since]
    # Two who each sit alone in a room must find each other.
    with_company = [each for each in own if len(_people(each)) > 1]
    return next(iter([*with_company, *rooms, *own, *playing]), None)


def waiting_for(family: Group, viewer: Viewer) -> Match | None:
    """The room where someone waits for the rest of the family, if the viewer is not in it."""
    rooms = (each for each in _open_tables(family, viewer) if _is_waiting_for_more(each))
    return next((each for each in rooms if viewer.pk not in _people(each)), None)


def sit_down(family: Group, viewer: Viewer) -> Match:
    """Opens a waiting room if there is nothing to join. Two who do so at once get the same one."""
    key = f"{family.table_key} {Match.objects.filter(group=family).count()}"
    match = current(family, viewer)
    if match is None:
        match = Match.objects.get(pk=setup.open_for_a_group(viewer, family.pk, key))
    if match.status == "waiting":
        setup.join(match.id, viewer, has_code=True, able_to_slap=False)
    return match


def _open_tables(family: Group, viewer: Viewer) -> list[Match]:
    """Newest first. A child's own match against bots is not the family's."""
    matches = Match.objects.filter(group=family, ended_at=None, pace="live", event=None)
    matches = matches.exclude(seats__player__in=viewer.player.avoided()).exclude(
        removed__contains=[viewer.pk]
    )
    return [
        each
        for each in with_seats(matches.order_by("-created_at")[:20])
        if each.visibility == "group" or each.status == "waiting" or len(_people(each)) > 1
    ]


def _is_waiting_for_more(match: Match) -> bool:
    has_room = match.status == "waiting" and len(match.seated) < match.capacity
    is_new = match.created_at > timezone.now() - TIME_TO_ARRIVE
    return has_room and (is_new or bool(live_tables.players_at(match.id)))


def _people(match: Match) -> set[int]:
    return {seat.player_id for seat in match.seated if seat.player_id and seat.left_at is None}
