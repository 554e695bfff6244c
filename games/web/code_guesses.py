"""Keeps guessing at table and class codes useless, without locking out a class that mistypes."""

from django.conf import settings
from django.http import HttpRequest

from games.accounts import rate_limits


def limits_for(request: HttpRequest, player: object) -> list[rate_limits.Counted]:
    """What a wrong code counts against."""
    counted: list[rate_limits.Counted] = []
    if browser := getattr(player, "pk", None) or request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        counted.append((rate_limits.BAD_CODES_PER_BROWSER, browser))
    # A managed child can join only their group, so one pupil's guessing need not stop the others.
    if not getattr(player, "is_child", False):
        counted.append((rate_limits.BAD_CODES_PER_ADDRESS, rate_limits.address(request)))
    return counted
