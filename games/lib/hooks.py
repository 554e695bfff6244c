"""Lets a feature call those above it, which it may not import. `swapsite/hooks.py` lists the steps."""

from typing import Any, Literal

from django.conf import settings
from django.utils.module_loading import import_string

Hook = Literal[
    "AFTER_BECOMING_CURRENT",
    "AFTER_LOGOUT",
    "AFTER_LOGOUT_EVERYWHERE",
    "AFTER_LEAVING_A_GROUP",
    "BEFORE_ARCHIVING_A_GROUP",
    "AFTER_KEEPING_APART",
    "BEFORE_OPENING_A_TABLE",
    "AFTER_A_MATCH",
    "KEEPS_ITS_POINTS",
    "MATCH_PAGE",
    "NOTICE_WRITERS",
]


def wired_to(hook: Hook) -> Any:
    return import_string(f"{settings.HOOKS}.{hook}")


def run(hook: Hook, *arguments: object) -> list[Any]:
    """Calls each step in order, and gives their answers."""
    return [step(*arguments) for step in wired_to(hook)]
