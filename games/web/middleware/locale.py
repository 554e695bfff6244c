"""A player's own choice of language and time zone comes first, then the browser's."""

from functools import cache
from zoneinfo import available_timezones

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.utils import timezone, translation

from games.accounts.models import Player
from games.lib import armenian
from games.web.middleware import GetResponse

_zones = cache(available_timezones)


def use_players_locale(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        if isinstance(request.user, Player) and request.user.language:
            translation.activate(request.user.language)
        # The cookie is the device's own zone. Only someone with an account can choose another.
        devices, stored = request.COOKIES.get("zone", ""), getattr(request.user, "time_zone", "")
        zone = (stored or devices) if getattr(request.user, "has_own_account", False) else (devices or stored)
        timezone.activate(zone if zone in _zones() else "UTC")
        response = get_response(request)
        is_a_page = response.get("Content-Type", "").startswith("text/html")
        if isinstance(response, HttpResponse) and is_a_page and translation.get_language() == "hy":
            response.content = armenian.join_articles_to_marked_names(response.text)
        return response

    return middleware
