"""Notices by Web Push. The libraries are slow to import and seldom needed, so they are imported late."""

import base64
import hashlib
import json
import re
import time
from datetime import UTC, datetime
from email.utils import parseaddr
from typing import Any
from urllib.parse import urlsplit

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.db import transaction
from django.utils import timezone
from django.utils.crypto import constant_time_compare
from django.utils.http import parse_http_date_safe
from django.utils.translation import gettext as _

from games.accounts import sessions
from games.accounts.models import Player
from games.lib import network
from games.lib.refusals import Refusal
from games.matches.models.notifications import Channel, PushKey
from games.matches.notifications.message import Message, Refused, Unreachable

BROWSERS_PER_PLAYER = 10
KEPT_SECONDS = 86_400
FALLBACK_CONTACT = "mailto:swapsite@example.org"  # The owner's page asks for a real one.
# A browser names the endpoint, and this server would post to anything. So only the makers' own will do.
_PUSH_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9.-]+\.push\.apple\.com|[a-z0-9.-]+\.notify\.windows\.com)/"
)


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


def subscribe(player: Player, endpoint: str, keys: dict[str, str], session_key: str | None) -> None:
    """A shared browser tells of one player's turns only: whoever asked last."""
    _check_subscription(endpoint, keys)
    Channel.objects.update_or_create(
        kind="push", endpoint=endpoint, defaults={"player": player, "keys": keys, "session_id": session_key}
    )
    for surplus in player.channels.filter(kind="push").order_by("-pk")[BROWSERS_PER_PLAYER:]:
        surplus.delete()


def send(channel: Channel, message: Message) -> None:
    import requests
    from py_vapid import Vapid
    from pywebpush import WebPushException, webpush

    if channel.session and not sessions.is_live(channel.session, channel.player):
        raise Unreachable
    if not _is_allowed(channel.endpoint):
        raise ImproperlyConfigured("This push service is no longer allowed.")
    with requests.Session() as session:
        session.max_redirects = 0
        try:
            webpush(
                {"endpoint": channel.endpoint, "keys": channel.keys},
                json.dumps({"title": message.title, "body": message.body, "path": message.path}),
                vapid_private_key=Vapid(private_key()),
                vapid_claims={"sub": contact() or FALLBACK_CONTACT},
                headers={"Topic": hashlib.sha256(message.path.encode()).hexdigest()[:32]},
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
    site = urlsplit(settings.PUBLIC_ORIGIN)
    if site.scheme == "https" and _is_a_public_name(site.hostname or ""):
        return f"https://{site.hostname}"
    addresses = [parseaddr(settings.DEFAULT_FROM_EMAIL)[1], *owners]
    return next((f"mailto:{each}" for each in addresses if _is_a_public_name(each.rpartition("@")[2])), None)


def replace(old_endpoint: str, old_secret: str, endpoint: str, keys: dict[str, str]) -> None:
    """For a browser that has changed its subscription. Only it knows the old one's secret."""
    old = Channel.objects.filter(kind="push", endpoint=old_endpoint).first()
    if old is None or not constant_time_compare(old.keys["auth"], old_secret):
        raise Refusal("not_found", _("This browser's push service is not one that we know."))
    _check_subscription(endpoint, keys)
    with transaction.atomic():
        Channel.objects.filter(kind="push", endpoint=endpoint).exclude(pk=old.pk).delete()
        Channel.objects.filter(pk=old.pk).update(endpoint=endpoint, keys=keys)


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


def _check_subscription(endpoint: str, keys: dict[str, str]) -> None:
    if not _is_allowed(endpoint):
        raise Refusal("invalid", "endpoint: " + _("This browser's push service is not one that we know."))
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(keys["p256dh"]))
        if len(_decode(keys["auth"])) != 16:
            raise ValueError
    except ValueError:
        raise Refusal("invalid", "keys: " + _("This is not the right kind of value.")) from None


def _is_allowed(endpoint: str) -> bool:
    is_known = bool(_PUSH_SERVICES.match(endpoint)) or endpoint.startswith(settings.EXTRA_PUSH_ORIGINS)
    return is_known and endpoint.isascii() and endpoint.isprintable()


def _decode(text: str) -> bytes:
    if not re.fullmatch(r"[\w=-]+", text, re.ASCII):
        raise ValueError
    return base64.urlsafe_b64decode(text + "==")


def _new_pem() -> str:
    key = ec.generate_private_key(ec.SECP256R1())
    return key.private_bytes(
        serialization.Encoding.PEM, serialization.PrivateFormat.PKCS8, serialization.NoEncryption()
    ).decode()
