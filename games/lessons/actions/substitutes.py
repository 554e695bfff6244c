"""A link with which someone who has no account runs a group's lessons for a day.

They are no player, so all that needs a login stays shut to them. Their browser's session names the link.
"""

from datetime import date, datetime, time, timedelta

from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils import timezone

from games.accounts import viewers
from games.accounts.actions import devices
from games.groups.models import Group
from games.lessons.actions import lessons
from games.lessons.models import SubstituteLink
from games.lib.topics import publish, topic

_IN_THE_SESSION = "substitute_link"


def make_link(group: Group, day: date) -> None:
    opens_at, expires_at = (
        datetime.combine(each, time(), timezone.get_current_timezone())
        for each in (day, day + timedelta(days=1))
    )
    group.substitute_links.get_or_create(day=day, defaults={"opens_at": opens_at, "expires_at": expires_at})


def revoke(group: Group, link: int) -> None:
    """Its holder could have logged in as any child of a running lesson, so that ends too."""
    revoked = group.substitute_links.filter(pk=link)
    was_used = revoked.filter(is_used=True).exists()
    revoked.delete()
    if was_used:
        lessons.end_any(group)
    publish(topic("group", group.pk))


def revoke_all(group: Group) -> None:
    group.substitute_links.all().delete()


def unexpired() -> QuerySet[SubstituteLink]:
    return (
        SubstituteLink.objects.filter(expires_at__gt=timezone.now()).select_related("group").order_by("day")
    )


def take_over(request: HttpRequest, link: SubstituteLink) -> None:
    """It lasts until anyone becomes this browser's player, so a child at the same tablet gets none of it."""
    devices.step_aside(request)
    SubstituteLink.objects.filter(pk=link.pk).update(is_used=True)
    request.session.cycle_key()
    request.session[_IN_THE_SESSION] = link.pk


def link_of(request: HttpRequest) -> SubstituteLink | None:
    if viewers.current(request) or (number := request.session.get(_IN_THE_SESSION)) is None:
        return None
    return unexpired().filter(pk=number, opens_at__lte=timezone.now()).first()


def delete_expired() -> None:
    SubstituteLink.objects.filter(expires_at__lt=timezone.now()).delete()
