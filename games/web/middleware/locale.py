"""A player's own choice of language and time zone comes first, then the browser's."""

from functools import cache
from pathlib import Path
from zoneinfo import available_timezones

import msgspec
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.utils import timezone, translation
from django.utils.deprecation import MiddlewareMixin
from django.views import i18n

from games.accounts.models import Player


class PlayersLanguage(MiddlewareMixin):
    def process_view(self, request: HttpRequest, *view: object) -> None:
        if isinstance(request.user, Player) and request.user.language:
            translation.activate(request.user.language)
        # The cookie is the device's own zone, for those who have chosen none.
        zone = getattr(request.user, "time_zone", "") or request.COOKIES.get("zone", "")
        timezone.activate(zone if zone in _zones() else "UTC")


_zones = cache(available_timezones)


def switch(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Player) and request.POST.get("language") in dict(settings.LANGUAGES):
        request.user.language = request.POST["language"]
        request.user.save(update_fields=["language"])
    return i18n.set_language(request)


@cache
def browser_catalogue(language: str) -> dict[str, str | list[str]]:
    """The sentences that scripts show. bin/translate writes the file."""
    path = Path(settings.LOCALE_PATHS[0], language, "browser.json")
    return msgspec.json.decode(path.read_bytes(), type=dict[str, str | list[str]]) if path.exists() else {}
