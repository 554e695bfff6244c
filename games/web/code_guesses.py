"""Keeps guessing at table and class codes useless, without locking out a class that mistypes."""

from typing import TypeVar

from django.conf import settings
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.matches.models import Screen
from games.matches.services import screens

Found = TypeVar("Found")


def limits_for(request: HttpRequest, player: object) -> list[rate_limits.Counted]:
    """What a wrong code counts against."""
    counted: list[rate_limits.Counted] = []
    if browser := getattr(player, "pk", None) or request.COOKIES.get(settings.CSRF_COOKIE_NAME):
        counted.append((rate_limits.BAD_CODES_PER_BROWSER, browser))
    # A managed child can join only their group, so one pupil's guessing need not stop the others.
    if not getattr(player, "is_child", False):
        counted.append((rate_limits.BAD_CODES_PER_ADDRESS, rate_limits.address(request)))
    return counted


def limits_for_screens(request: HttpRequest, player: Player) -> list[rate_limits.Counted]:
    """A screen is in no group, so a child's guesses count against their address too."""
    address = rate_limits.address(request)
    return [(rate_limits.BAD_CODES_PER_BROWSER, player.pk), (rate_limits.BAD_CODES_PER_ADDRESS, address)]


def require_found(request: HttpRequest, player: object, found: Found | None) -> Found:
    """Past the limit a right code is refused too, so that nothing can be learnt."""
    with rate_limits.counting_failures(*limits_for(request, player)):
        if found is None:
            raise Refusal("not_found", _("No table has that code. Check it and try again."))
        return found


def screen_for(request: HttpRequest, player: Player, code: str) -> Screen:
    """With no code, the screen that the player paired last."""
    if not code and (latest := screens.paired_by(player).last()):
        return latest
    with rate_limits.counting_failures(*limits_for_screens(request, player)):
        return screens.with_code(code, player)
