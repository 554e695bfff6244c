from typing import Any

from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language

from games.accounts.models import Player
from games.matches import history
from games.web import language


def every_page(request: HttpRequest) -> dict[str, Any]:
    def turns_waiting() -> int:
        player = getattr(request, "user", None)
        return len(history.turns_waiting(player)) if isinstance(player, Player) else 0

    return {
        "catalogue": language.browser_catalogue(get_language()),
        "turns_waiting": SimpleLazyObject(turns_waiting),
        "can_send_mail": settings.CAN_SEND_MAIL,
    }
