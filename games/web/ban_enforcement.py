"""Keeps barred players, and their browsers, out."""

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.lib.refusals import Refusal

COOKIE, PLAYERS_REMEMBERED = "played_here", 8


def refuse_barred_browser(request: HttpRequest) -> None:
    """A managed child's device is shared, so their ban does not follow it. No address is ever barred."""
    if Player.objects.filter(
        pk__in=_remembered(request), barred_until__gt=timezone.now(), managed_by=None
    ).exists():
        raise Refusal("banned", _("A new player cannot be made in this browser."))


def remember_browser(request: HttpRequest, response: HttpResponseBase) -> None:
    player, before = request.user, _remembered(request)
    # A player who has just been deleted has no id.
    if isinstance(player, Player) and player.pk and not player.is_child and player.pk not in before:
        value = ".".join(map(str, [player.pk, *before][:PLAYERS_REMEMBERED]))
        response.set_signed_cookie(COOKIE, value, max_age=365 * 86_400, httponly=True, samesite="Lax")


def _remembered(request: HttpRequest) -> list[int]:
    return [int(each) for each in (request.get_signed_cookie(COOKIE, "") or "").split(".") if each]
