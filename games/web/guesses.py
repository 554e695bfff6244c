"""Keeps guessing at table and class codes useless, without locking out a class that mistypes."""

from contextlib import AbstractContextManager

from django.conf import settings
from django.http import HttpRequest

from games.accounts import limits


def guessing_code(request: HttpRequest, player: object) -> AbstractContextManager[None]:
    # A managed child can join only their group, so one pupil's guessing need not stop the others.
    counted = (
        []
        if getattr(player, "is_child", False)
        else [(limits.BAD_CODES_PER_ADDRESS, limits.address(request))]
    )
    if browser := getattr(player, "pk", None) or request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        counted.insert(0, (limits.BAD_CODES_PER_BROWSER, browser))  # type: ignore[arg-type]
    return limits.guessing(*counted)
