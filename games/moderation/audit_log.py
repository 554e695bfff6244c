"""The one log of what staff, and the adults of groups, have done."""

import os
import pwd
from typing import TypedDict, Unpack

from games.accounts.models import Player
from games.moderation.deeds import Deed
from games.moderation.models import LogEntry


class Details(TypedDict, total=False):
    """What a deed's sentence needs. Nothing here may name a player."""

    text: str | int
    group: int
    day: str  # As `isoformat` gives it.
    kind: str  # Of a sanction.
    reason: str
    changes: list[tuple[str, object, object]]  # A field, with its values before and after, or None for both.
    had_nobody_else: bool  # They decided a case that they were part of.


def write(
    actor: Player | None,
    deed: Deed,
    *,
    player: int | None = None,
    match: str | None = None,
    why: str = "",
    **details: Unpack[Details],
) -> None:
    """With no actor, it was done from the shell."""
    LogEntry.objects.create(
        who=actor.name if actor else _shell_user(),
        actor=actor.pk if actor else None,
        deed=deed,
        player=player,
        match=match or "",
        details=details,
        why=why,
    )


def _shell_user() -> str:
    try:
        return f"{pwd.getpwuid(os.geteuid()).pw_name} (shell)"
    except KeyError:
        return f"user {os.geteuid()} (shell)"
