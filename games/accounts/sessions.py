"""Django's database sessions, with a column for the player, so that their devices can be listed."""

from collections.abc import Iterable, Sequence
from typing import Any

from django.contrib.auth import HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.signals import user_logged_out
from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError
from django.contrib.sessions.base_session import AbstractBaseSession
from django.dispatch import Signal, receiver
from django.utils import timezone

from games.accounts import player_changes, player_rows
from games.accounts.models import Player, Session
from games.lib.database import OUTAGE_ERRORS, Pool

logged_out_everywhere = Signal()

DEVICE_KEY = "device_id"

_SESSIONS = f"""
    SELECT session_data, expire_date, device, {player_rows.COLUMNS}
    FROM accounts_session JOIN accounts_player player ON player.id = player_id WHERE is_active
"""
_OWNER = f"{_SESSIONS} AND session_key = %(key)s AND NOT is_parked"
_ON_THE_DEVICE = f"""{_SESSIONS} AND player_id = %(player)s AND device <> ''
    AND device = coalesce((SELECT device FROM accounts_session WHERE session_key = %(key)s), %(device)s)
"""


class SessionStore(db.SessionStore):
    is_logging_out = False

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def save(self, must_create: bool = False) -> None:
        """Django takes any failure here for a logout in another tab, and answers 400."""
        try:
            super().save(must_create)
        except UpdateError as error:
            raise error.__context__ if isinstance(error.__context__, OUTAGE_ERRORS) else error from None

    def delete(self, session_key: str | None = None) -> None:
        """Django deletes a session when another player logs in. Here its player stays on the device."""
        if session_key or self.is_logging_out or not park(self.session_key):
            super().delete(session_key)

    def create_model_instance(self, data: dict[str, Any]) -> AbstractBaseSession:
        session: Any = super().create_model_instance(data)
        session.player_id = data.get(SESSION_KEY)
        session.device, session.is_parked = data.get(DEVICE_KEY, ""), False
        return session  # type: ignore[no-any-return]


def park(key: str | None) -> bool:
    """False if that session is on no device. Its player's open pages are told that they are out of date."""
    session = Session.objects.filter(pk=key, player__isnull=False).exclude(device="").first() if key else None
    if session:
        Session.objects.filter(pk=key).update(is_parked=True)
        player_changes.announce(session.player_id or 0)
    return session is not None


@receiver(user_logged_out)
def _end_for_good(request: Any, **details: Any) -> None:
    request.session.is_logging_out = True


def is_live(session: Session, player: Player) -> bool:
    """A new password ends the other logins, though their rows stay."""
    has_the_password = (
        SessionStore().decode(session.session_data).get(HASH_SESSION_KEY) == player.get_session_auth_hash()
    )
    return has_the_password and session.expire_date > timezone.now()


async def owner(pool: Pool, key: str) -> Player | None:
    """For the event loop: who is logged in by this cookie."""
    return _first_live(await pool.query(_OWNER, {"key": key}) if key.isalnum() else ())


async def on_the_device(pool: Pool, player: int, key: str, device: str) -> Player | None:
    """For the event loop: that player, if they are on the browser that has these cookies."""
    cookies = {name: value if value.isalnum() else "" for name, value in (("key", key), ("device", device))}
    return _first_live(await pool.query(_ON_THE_DEVICE, {"player": player, **cookies}))


def _first_live(rows: Iterable[Sequence[Any]]) -> Player | None:
    for data, expires, device, *values in rows:
        player = player_rows.read(values)
        if is_live(Session(session_data=data, expire_date=expires), player):
            player.device = device
            return player
    return None


def log_out_everywhere(player: Player) -> None:
    player.sessions.all().delete()
    logged_out_everywhere.send(Player, player=player)
