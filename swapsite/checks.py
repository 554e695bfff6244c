"""Explains settings that can be read, but are wrong or unwise. `environment` refuses those that cannot."""

import difflib
import os
from collections.abc import Iterator
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

from django.conf import settings
from django.core import checks

from games.lib.network import is_on_a_home_network
from swapsite.environment import VARIABLES, has_private_postgres

TAG = "swapsite"
SHORTEST_TOKEN, SHORTEST_KEY = 20, 50


def register() -> None:
    checks.register(_settings, TAG)
    checks.register(_for_the_public, TAG, deploy=True)


def _settings(**context: Any) -> list[checks.CheckMessage]:
    return [checks.Warning(text, hint, id=f"swapsite.W{number:03}") for number, text, hint in _warnings()]


def _for_the_public(**context: Any) -> list[checks.CheckMessage]:
    if settings.RATE_LIMITS:
        return []
    return [
        checks.Warning("SWAPSITE_RATE_LIMITS is off.", "Unset it: it is for load tests.", id="swapsite.W100")
    ]


def _warnings() -> Iterator[tuple[int, str, str]]:
    for name in sorted(os.environ.keys() - VARIABLES):
        if name.startswith("SWAPSITE_"):
            [nearest] = difflib.get_close_matches(name, VARIABLES, 1, 0)
            yield 1, f"{name} is not a setting, and is ignored.", f"Did you mean {nearest}?"
    if os.environ.get("SWAPSITE_RATE_LIMITS", "") not in ("", "on", "off"):
        yield (
            2,
            "SWAPSITE_RATE_LIMITS is neither on nor off, so the limits stay on.",
            "Set it to off, or unset it.",
        )
    if len(settings.SECRET_KEY) < SHORTEST_KEY:
        yield (
            3,
            "SWAPSITE_SECRET_KEY is short enough to guess.",
            f"Use {SHORTEST_KEY} random characters or more.",
        )
    if 0 < len(settings.METRICS_TOKEN) < SHORTEST_TOKEN:
        yield (
            4,
            "SWAPSITE_METRICS_TOKEN is short enough to guess.",
            f"Use {SHORTEST_TOKEN} random characters or more.",
        )
    yield from _process_warnings()
    yield from _address_warnings()


def _process_warnings() -> Iterator[tuple[int, str, str]]:
    if settings.REDIS_URL and has_private_postgres():
        yield (
            10,
            "REDIS_URL is set, but this process has a database of its own.",
            "Give all the same DATABASE_URL.",
        )
    if settings.REDIS_URL and "_SWAPSITE_OWN_KEY" in os.environ:
        yield (
            11,
            "REDIS_URL is set, but this process has a key of its own, so a login works on one process only.",
            "Give all the same SWAPSITE_SECRET_KEY.",
        )


def _address_warnings() -> Iterator[tuple[int, str, str]]:
    url = urlsplit(settings.PUBLIC_ORIGIN)
    if url.scheme == "https" and not settings.TRUSTED_PROXIES:
        yield (
            20,
            "SWAPSITE_URL is HTTPS, so there is a proxy, and all players would share its rate limits.",
            "Set SWAPSITE_PROXIES=1, or to local for a tunnel on this computer.",
        )
    if settings.TRUSTED_PROXIES and not url.scheme:
        yield 21, "SWAPSITE_PROXIES is set, but not the address that players open.", "Set SWAPSITE_URL."
    if url.scheme == "http" and not is_on_a_home_network(url.hostname or ""):
        yield (
            22,
            "SWAPSITE_URL is plain HTTP, so passwords cross the internet openly.",
            "Use HTTPS, through a proxy.",
        )
    if "@" not in parseaddr(settings.DEFAULT_FROM_EMAIL)[1]:
        yield 23, "SWAPSITE_EMAIL_FROM is not a mail address.", "Write it like swapsite@example.org."
    if not all(origin.startswith(("https://", "http://")) for origin in settings.EXTRA_PUSH_ORIGINS):
        yield (
            24,
            "SWAPSITE_PUSH_ORIGINS holds something that is no origin.",
            "Write each like https://example.org.",
        )
