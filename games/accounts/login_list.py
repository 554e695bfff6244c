"""Where a player is logged in, in words that they would recognise."""

import re
from typing import Any

from django.http import HttpRequest

from games.accounts.models import Player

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


def kind_of_browser(request: HttpRequest) -> str:
    """All that is kept of what a browser says about itself: two words from a fixed list."""
    user_agent = request.headers.get("User-Agent", "")
    if "touch" in request.COOKIES:  # An iPad calls itself a Macintosh, but no Mac has a touch screen.
        user_agent = user_agent.replace("Macintosh", "iPad")
    words = [
        next((word for pattern, word in known.items() if re.search(pattern, user_agent)), "")
        for known in (_SYSTEMS, _BROWSERS)
    ]
    return ", ".join(filter(None, words))


def active_logins(player: Player, this_device: str) -> list[dict[str, Any]]:
    return [
        {"kind": each.device.kind, "since": each.logged_in_at, "is_this": each.device_id == this_device}
        for each in player.logins.select_related("device").order_by("-logged_in_at")
        if each.is_live
    ]
