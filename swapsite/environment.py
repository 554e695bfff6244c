"""Reads the variables that need checking. A bad one gets a sentence that names it, and never its value."""

import os
import sys
from typing import Any
from urllib.parse import SplitResult, unquote, urlsplit

from django.core.exceptions import ImproperlyConfigured
from psycopg import ProgrammingError
from psycopg.conninfo import conninfo_to_dict

from games.lib.database import SETTING_FOR

# All that an operator may set. Variables that start with _SWAPSITE are the `swapsite` command's own.
VARIABLES = frozenset(
    {
        "DATABASE_URL",
        "REDIS_URL",
        "SWAPSITE_DATA_DIR",
        "SWAPSITE_EMAIL_FROM",
        "SWAPSITE_EMAIL_URL",
        "SWAPSITE_LOG_LEVEL",
        "SWAPSITE_METRICS_TOKEN",
        "SWAPSITE_POSTGRES",
        "SWAPSITE_PROXIES",
        "SWAPSITE_PUPILS_URL",
        "SWAPSITE_PUSH_ORIGINS",
        "SWAPSITE_RATE_LIMITS",
        "SWAPSITE_SECRET_KEY",
        "SWAPSITE_URL",
    }
)
_SMTP_PORTS = {"smtp": 25, "smtp+tls": 587, "smtp+ssl": 465}


def has_private_postgres() -> bool:
    return "_SWAPSITE_OWN_POSTGRES" in os.environ


def required(name: str) -> str:
    if not os.environ.get(name):
        raise ImproperlyConfigured(f"{name} is not set. The `swapsite` command sets it for you.")
    return os.environ[name]


def database() -> dict[str, Any]:
    """libpq reads the URL, so it means here what it means to psql."""
    url = required("DATABASE_URL")
    try:
        given = conninfo_to_dict(url) if url.startswith(("postgres://", "postgresql://")) else {}
    except ProgrammingError:
        given = {}
    if not given.get("dbname") or "@" in str(given["dbname"]):
        raise _misspelt("DATABASE_URL", "postgres://user:password@host:5432/name")
    config = {setting: given.pop(name, "") for name, setting in SETTING_FOR.items()}
    pool = {"min_size": 1, "max_size": 12, "timeout": 4, "reconnect_timeout": 2}
    return {
        **config,
        "ENGINE": "django.db.backends.postgresql",
        "OPTIONS": {
            "connect_timeout": 5,
            "tcp_user_timeout": 10_000,
            "keepalives_idle": 5,
            "keepalives_interval": 2,
            **given,
            "prepare_threshold": 5,  # psycopg's default. Django's forbids even those that we ask for.
            "pool": pool,
        },
        "CONN_MAX_AGE": 0,
        "CONN_HEALTH_CHECKS": True,
    }


def redis() -> str:
    given = _url("REDIS_URL", ("redis", "rediss", "unix"), "redis://host:6379")
    return os.environ["REDIS_URL"] if given else ""


def public_origin() -> str:
    return _origin("SWAPSITE_URL", "https://swap.example.org")


def pupils_origin() -> str:
    origin, public = _origin("SWAPSITE_PUPILS_URL", "http://10.0.0.5:8000"), public_origin()
    if origin and not public.startswith("https:"):
        raise ImproperlyConfigured("SWAPSITE_PUPILS_URL needs an HTTPS SWAPSITE_URL too, for the adults.")
    if origin and urlsplit(origin).hostname == urlsplit(public).hostname:
        raise ImproperlyConfigured(
            "SWAPSITE_PUPILS_URL needs another host than SWAPSITE_URL, or browsers mix their logins."
        )
    return origin


def trusted_proxies() -> int:
    count = os.environ.get("SWAPSITE_PROXIES") or "0"
    if not (count.isdecimal() or count == "local"):
        raise ImproperlyConfigured(
            "SWAPSITE_PROXIES must be the number of proxies in front of the site, or local."
        )
    return 1 if count == "local" else int(count)


def log_level() -> str:
    """On a terminal, a line for each match would scroll the address out of sight."""
    level = (os.environ.get("SWAPSITE_LOG_LEVEL") or ("warning" if sys.stderr.isatty() else "info")).upper()
    if level not in ("INFO", "WARNING", "ERROR"):
        raise ImproperlyConfigured("SWAPSITE_LOG_LEVEL must be info, warning or error.")
    return level


def mail() -> dict[str, Any]:
    """Django's EMAIL_* settings, or none."""
    example = "smtp+tls://user:password@host:587"
    url = _url("SWAPSITE_EMAIL_URL", tuple(_SMTP_PORTS), example)
    if url is None:
        return {}
    if not url.hostname:
        raise _misspelt("SWAPSITE_EMAIL_URL", example)
    if not public_origin():
        raise ImproperlyConfigured("SWAPSITE_EMAIL_URL needs SWAPSITE_URL too, for the links in the mail.")
    return {
        "EMAIL_BACKEND": "django.core.mail.backends.smtp.EmailBackend",
        "EMAIL_HOST": url.hostname,
        "EMAIL_PORT": url.port or _SMTP_PORTS[url.scheme],
        "EMAIL_HOST_USER": unquote(url.username or ""),
        "EMAIL_HOST_PASSWORD": unquote(url.password or ""),
        "EMAIL_USE_TLS": url.scheme == "smtp+tls",
        "EMAIL_USE_SSL": url.scheme == "smtp+ssl",
    }


def _origin(name: str, example: str) -> str:
    url = _url(name, ("http", "https"), example)
    if url is None:
        return ""
    if not url.hostname or url.path.strip("/") or url.query or url.username:
        raise ImproperlyConfigured(f"{name} must be an address with no path, like {example}.")
    usual_port = ":443" if url.scheme == "https" else ":80"
    return f"{url.scheme}://{url.netloc.lower().removesuffix(usual_port)}"


def _url(name: str, schemes: tuple[str, ...], example: str) -> SplitResult | None:
    if not os.environ.get(name):
        return None
    try:
        url = urlsplit(os.environ[name])
        # An @ after the host means that a character of the password was taken for the host's end.
        if url.scheme in schemes and url.port != 0 and "@" not in url.path + url.query + url.fragment:
            return url
    except ValueError:
        pass
    raise _misspelt(name, example)


def _misspelt(name: str, example: str) -> ImproperlyConfigured:
    escaping = " In a password, write / as %2F, # as %23, ? as %3F and % as %25." * ("@" in os.environ[name])
    return ImproperlyConfigured(f"{name} must look like {example}.{escaping}")
