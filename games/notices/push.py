"""Notices by Web Push. The libraries are slow to import and seldom needed, so they are imported late."""

import base64
import hashlib
import json
import time
from datetime import UTC, datetime
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

from cachetools.func import ttl_cache
from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils import timezone
from django.utils.http import parse_http_date_safe

from games.accounts.models import Player
from games.lib import network, site_address
from games.notices import push_subscriptions
from games.notices.message import Message, Refused, Unreachable
from games.notices.models import Channel, PushKey

KEPT_SECONDS = 86_400
TOKEN_IS_USED_FOR_SECONDS = 6 * 3600
FALLBACK_CONTACT = "mailto:swapsite@example.org"  # The owner's page asks for a real one.


def private_key() -> ec.EllipticCurvePrivateKey:
    stored, _created = PushKey.objects.get_or_create(pk=1, defaults={"pem": _new_pem()})
    key = serialization.load_pem_private_key(stored.pem.encode(), password=None)
    assert isinstance(key, ec.EllipticCurvePrivateKey)
    return key


def public_key() -> str:
    point = (
        private_key()
        .public_key()
        .public_bytes(serialization.Encoding.X962, serialization.PublicFormat.UncompressedPoint)
    )
    return base64.urlsafe_b64encode(point).decode().rstrip("=")


def send(channel: Channel, message: Message) -> None:
    import requests
    from pywebpush import WebPushException, webpush

    if not (channel.login and channel.login.is_live):
        raise Unreachable
    if not push_subscriptions.is_allowed(channel.endpoint):
        raise ImproperlyConfigured("This push service is no longer allowed.")
    service = urlsplit(channel.endpoint)._replace(path="", query="", fragment="").geturl()
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": channel.endpoint, "keys": channel.keys},
                json.dumps({"title": message.title, "body": message.body, "path": message.path}),
                headers={
                    "Authorization": _authorization(service, contact() or FALLBACK_CONTACT, public_key()),
                    "Topic": hashlib.sha256(message.path.encode()).hexdigest()[:32],
                    "Urgency": "high",  # Otherwise a dozing phone may hold it for minutes.
                },
                ttl=_seconds_to_keep(message),
                timeout=10,
                requests_session=session,
            )
        except WebPushException as error:
            response: Any = error.response
            if response is None:
                raise
            if response.status_code in (404, 410):
                raise Unreachable from error
            raise Refused(response.status_code, _retry_at(response.headers.get("Retry-After", ""))) from error


def contact() -> str | None:
    """Whom a push service can write to. Apple's refuses a name that only a home network knows."""
    owners = Player.objects.filter(is_superuser=True).order_by("pk").values_list("email", flat=True)
    site = urlsplit(site_address.public())
    if site.scheme == "https" and _is_a_public_name(site.hostname or ""):
        return f"https://{site.hostname}"
    addresses = [parseaddr(settings.DEFAULT_FROM_EMAIL)[1], *owners]
    return next((f"mailto:{each}" for each in addresses if _is_a_public_name(each.rpartition("@")[2])), None)


@ttl_cache(maxsize=64, ttl=TOKEN_IS_USED_FOR_SECONDS, timer=time.time)
def _authorization(service: str, contact: str, key: str) -> str:
    """Apple asks that a token be used for an hour at least. `key` is given only for the cache's sake."""
    from py_vapid import Vapid

    claims = {"aud": service, "sub": contact, "exp": int(time.time()) + 2 * TOKEN_IS_USED_FOR_SECONDS}
    return str(Vapid(private_key()).sign(claims)["Authorization"])


def _is_a_public_name(host: str) -> bool:
    return host[-1:].isalpha() and not network.is_on_a_home_network(host)


def _seconds_to_keep(message: Message) -> int:
    """The push service holds it for this long while the device is off."""
    if message.pointless_at is None:
        return KEPT_SECONDS
    return min(max(int((message.pointless_at - timezone.now()).total_seconds()), 1), KEPT_SECONDS)


def _retry_at(header: str) -> datetime | None:
    """Retry-After is a number of seconds, or a date."""
    now = time.time()
    at = now + int(header) if header.isdecimal() else parse_http_date_safe(header)
    return datetime.fromtimestamp(min(at, now + KEPT_SECONDS), UTC) if at else None


def _new_pem() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()
