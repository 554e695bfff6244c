"""A player's own choice of language and time zone comes first, then the browser's."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone, translation

from games.accounts.models import Player
from games.web.middleware import GetResponse

_zones = cache(available_timezones)


def use_players_locale(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if isinstance(request.user, Player) and request.user.language:
            translation.activate(request.user.language)
        # The cookie is the device's own zone, for those who have chosen none.
        zone = getattr(request.user, "time_zone", "") or request.COOKIES.get("zone", "")
        timezone.activate(zone if zone in _zones() else "UTC")
        return get_response(request)

    return middleware
