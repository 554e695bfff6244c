from functools import cache
from pathlib import Path
from typing import Any

import msgspec
from django.conf import settings
from django.http import HttpRequest
from django.utils.functional import SimpleLazyObject
from django.utils.translation import get_language

from games.accounts import door, viewers
from games.events import assignments
from games.matches import own_matches
from games.matches.actions import join_requests
from games.matches.models import JoinRequest
from games.results import profiles

IN_PLACE_HEADER = "X-In-Place"


def every_page(request: HttpRequest) -> dict[str, Any]:
    viewer = viewers.current(request)

    def turns_waiting() -> list[str]:
        return own_matches.turns_waiting(viewer.player) if viewer else []

    def mark_present() -> assignments.Assignment | None:
        """Opening any page keeps a player among those present at their lesson or tournament."""
        return assignments.mark_present(viewer) if viewer else None

    def requests_to_answer() -> list[JoinRequest]:
        return list(join_requests.waiting_for(viewer)) if viewer else []

    return {
        "viewer": viewer,
        # A script will draw it in a document that has the pictures and the catalogue already.
        "is_in_place": IN_PLACE_HEADER in request.headers,
        "join_requests": SimpleLazyObject(requests_to_answer),
        "assignment": SimpleLazyObject(mark_present),
        "has_leaders": SimpleLazyObject(profiles.has_public_leaders),
        "site_settings": SimpleLazyObject(lambda: door.site_settings_for(request)),
        "catalogue": browser_catalogue(get_language()),
        "turns_waiting": SimpleLazyObject(turns_waiting),
        "inline_script": settings.INLINE_SCRIPT,
        "can_send_mail": settings.CAN_SEND_MAIL,
    }


@cache
def browser_catalogue(language: str) -> dict[str, Any]:
    """The sentences that scripts show. bin/translate writes the file."""
    path = Path(settings.LOCALE_PATHS[0], language, "browser.json")
    return msgspec.json.decode(path.read_bytes(), type=dict[str, Any]) if path.exists() else {}
