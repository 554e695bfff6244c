"""Keeps guessing at table and class codes useless, without locking out a class that mistypes."""

from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.accounts import door, rate_limits
from games.accounts.viewers import Viewer
from games.lib import client_address
from games.lib.refusals import Refusal

Found = TypeVar("Found")


def limits_for(request: HttpRequest, viewer: Viewer | None) -> list[rate_limits.Counted]:
    """What a wrong code counts against."""
    counted: list[rate_limits.Counted] = []
    if browser := (viewer and viewer.pk) or request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        counted.append((rate_limits.BAD_CODES_PER_BROWSER, browser))
    # A managed child can join only their group, so one pupil's guessing need not stop the others.
    if not (viewer and viewer.player.is_child):
        counted.append((rate_limits.BAD_CODES_PER_ADDRESS, client_address.of(request)))
    return counted


def require_found(
    request: HttpRequest, viewer: Viewer | None, found: Found | None, if_not: Refusal | None = None
) -> Found:
    """Past the limit a right code is refused too, so that nothing can be learnt.

    A class's right codes write nothing. The price is that guesses which arrive together can pass the limit,
    by the few requests that a process runs at once.
    """
    counted = limits_for(request, viewer)
    rate_limits.require_room(*counted)
    if found is None:
        with rate_limits.counting_failures(*counted):
            raise if_not or Refusal("not_found", _("No table has that code. Check it and try again."))
    door.let_through(request)
    return found
