"""Where a player is logged in, in words that they would recognise."""

import re
from datetime import datetime
from typing import Any

from django.http import HttpRequest
from django.utils import timezone

from games.accounts.models import Player
from games.accounts.sessions import SessionStore, is_live

DESCRIPTION_KEY = "device"  # In a session.

# The first that fits wins: an iPad also says Mac, and Edge also says Chrome.
_SYSTEMS = {
    "iPad": "iPad",
    "iPhone": "iPhone",
    "Android": "Android",
    "CrOS": "Chromebook",
    "Windows": "Windows",
    "Macintosh": "Mac",
    "Linux": "Linux",
}
_BROWSERS = {"Edg": "Edge", "Firefox|FxiOS": "Firefox", "Chrome|CriOS": "Chrome", "Safari": "Safari"}


def describe(request: HttpRequest) -> dict[str, str]:
    """All that is kept of a device: two words from a fixed list, and when it logged in."""
    user_agent = request.headers.get("User-Agent", "")
    if "touch" in request.COOKIES:  # An iPad calls itself a Macintosh, but no Mac has a touch screen.
        user_agent = user_agent.replace("Macintosh", "iPad")
    words = [
        next((word for pattern, word in known.items() if re.search(pattern, user_agent)), "")
        for known in (_SYSTEMS, _BROWSERS)
    ]
    return {"kind": ", ".join(filter(None, words)), "since": timezone.now().isoformat()}


def active_logins(player: Player, current: str | None) -> list[dict[str, Any]]:
    found = []
    for session in player.sessions.order_by("-expire_date"):
        if is_live(session, player):
            device = (
                SessionStore()
                .decode(session.session_data)
                .get(DESCRIPTION_KEY, {"since": player.date_joined.isoformat()})
            )
            since = datetime.fromisoformat(device["since"])
            found.append(
                {"kind": device.get("kind"), "since": since, "is_this": session.session_key == current}
            )
    return found
