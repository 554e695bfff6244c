from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language

from games.accounts.models import Player, SiteSettings
from games.events import whereabouts
from games.matches.models import JoinRequest
from games.matches.results import profiles
from games.matches.services import history, join_requests


def every_page(request: HttpRequest) -> dict[str, Any]:
    def turns_waiting() -> list[str]:
        player = getattr(request, "user", None)
        return history.turns_waiting(player) if isinstance(player, Player) else []

    def check_in() -> whereabouts.Whereabouts | None:
        """Opening any page keeps a player among those present at their lesson or tournament."""
        player = getattr(request, "user", None)
        return whereabouts.check_in(player) if isinstance(player, Player) else None

    def requests_to_answer() -> list[JoinRequest]:
        player = getattr(request, "user", None)
        return (
            list(join_requests.waiting_for(player))
            if isinstance(player, Player) and player.has_own_account
            else []
        )

    return {
        "join_requests": SimpleLazyObject(requests_to_answer),
        "whereabouts": SimpleLazyObject(check_in),
        "has_leaders": SimpleLazyObject(profiles.has_public_leaders),
        "wifi_command": settings.WIFI_COMMAND,
        "site_settings": SimpleLazyObject(SiteSettings.current),
        "catalogue": browser_catalogue(get_language()),
        "turns_waiting": SimpleLazyObject(turns_waiting),
        "can_send_mail": settings.CAN_SEND_MAIL,
    }


@cache
def browser_catalogue(language: str) -> dict[str, Any]:
    """The sentences that scripts show. bin/translate writes the file."""
    path = Path(settings.LOCALE_PATHS[0], language, "browser.json")
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Any]) if path.exists() else {}
