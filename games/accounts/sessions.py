"""Django's database sessions, with a column for the player, so that their devices can be listed."""

import re
from datetime import datetime
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.base_session import AbstractBaseSession
from django.dispatch import Signal
from django.utils import timezone

from games.accounts import player_rows
from games.accounts.models import Player, Session
from games.lib.database import OUTAGE_ERRORS, Pool

logged_out_everywhere = Signal()

_OWNER = f"""
    SELECT session_data, expire_date, {player_rows.COLUMNS}
    FROM accounts_session JOIN accounts_player player ON player.id = player_id
    WHERE session_key = %(key)s AND is_active
"""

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


class SessionStore(db.SessionStore):
    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def save(self, must_create: bool = False) -> None:
        """Django takes any failure here for a logout in another tab, and answers 400."""
        try:
            super().save(must_create)
        except UpdateError as error:
            raise error.__context__ if isinstance(error.__context__, OUTAGE_ERRORS) else error from None

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session: Any = super().create_model_instance(data)
        session.player_id = data.get(SESSION_KEY)
        return session  # type: ignore[no-any-return]


def describe(user_agent: str) -> dict[str, str]:
    """All that is kept of a device: two words from a fixed list, and when it logged in."""
    words = [
        next((word for pattern, word in known.items() if re.search(pattern, user_agent)), "")
        for known in (_SYSTEMS, _BROWSERS)
    ]
    return {"kind": ", ".join(filter(None, words)), "since": timezone.now().isoformat()}


def is_live(session: Session, player: Player) -> bool:
    """A new password ends the other logins, though their rows stay."""
    has_the_password = (
        SessionStore().decode(session.session_data).get(HASH_SESSION_KEY) == player.get_session_auth_hash()
    )
    return has_the_password and session.expire_date > timezone.now()


async def owner(pool: Pool, key: str) -> Player | None:
    """For the event loop: who is logged in by this cookie."""
    for data, expires, *values in await pool.query(_OWNER, {"key": key}) if key.isalnum() else ():
        player = player_rows.read(values)
        return player if is_live(Session(session_data=data, expire_date=expires), player) else None
    return None


def devices(player: Player, current: str | None) -> list[dict[str, Any]]:
    found = []
    for session in player.sessions.order_by("-expire_date"):
        if is_live(session, player):
            device = (
                SessionStore()
                .decode(session.session_data)
                .get("device", {"since": player.date_joined.isoformat()})
            )
            since = datetime.fromisoformat(device["since"])
            found.append(
                {"kind": device.get("kind"), "since": since, "is_this": session.session_key == current}
            )
    return found


def log_out_everywhere(player: Player) -> None:
    player.sessions.all().delete()
    logged_out_everywhere.send(Player, player=player)
