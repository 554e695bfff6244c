"""Django's database sessions, in a table of our own, so that a `Login` can point to one."""

from django.contrib.sessions.backends import db
from django.contrib.sessions.backends.base import UpdateError

from games.accounts.models import Session
from games.lib.database import OUTAGE_ERRORS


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
