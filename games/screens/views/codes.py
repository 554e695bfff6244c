"""Keeps guessing at a screen's code useless."""

from django.http import HttpRequest

from games.accounts import rate_limits
from games.accounts.models import Player
from games.lib import client_address
from games.screens import actions as screens
from games.screens.models import Screen


def limits_for(request: HttpRequest, player: Player) -> list[rate_limits.Counted]:
    """A screen is in no group, so a child's guesses count against their address too."""
    address = client_address.of(request)
    return [(rate_limits.BAD_CODES_PER_BROWSER, player.pk), (rate_limits.BAD_CODES_PER_ADDRESS, address)]


def screen_for(request: HttpRequest, player: Player, code: str) -> Screen:
    """With no code, the screen that the player paired last."""
    if not code and (latest := screens.paired_by(player).last()):
        return latest
    with rate_limits.counting_failures(*limits_for(request, player)):
        return screens.with_code(code, player)
