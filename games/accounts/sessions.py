"""Django's database sessions, in a table of our own, so that a `Login` can point to one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError

from games.accounts.models import Session
from games.lib.database import OUTAGE_ERRORS


class SessionStore(db.SessionStore):
    _made_empty: str | None = None  # The key of a session that this request has stored with nothing in it.

    @classmethod
    def get_model_class(cls) -> type[Session]:
        return Session

    def save(self, must_create: bool = False) -> None:
        """Django takes any failure here for a logout in another tab, and answers 400."""
        if not must_create and self._made_empty and self._made_empty == self.session_key and not self.keys():
            return  # The middleware saves a new session again, to set its cookie.
        try:
            super().save(must_create)
            self._made_empty = self.session_key if must_create and not self.keys() else None
        except UpdateError as error:
            raise error.__context__ if isinstance(error.__context__, OUTAGE_ERRORS) else error from None
