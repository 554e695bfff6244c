"""The one log of what staff, and the adults of groups, have done."""

import os
import pwd

from games.accounts.models import Player
from games.moderation.models import LogEntry


def write(actor: Player | None, what: str, why: str) -> None:
    """With no actor, it was done from the shell."""
    LogEntry.objects.create(
        who=f"{actor.name} (player {actor.pk})" if actor else _shell_user(), what=what, why=why
    )


def _shell_user() -> str:
    try:
        return f"{pwd.getpwuid(os.geteuid()).pw_name} (shell)"
    except KeyError:
        return f"user {os.geteuid()} (shell)"
