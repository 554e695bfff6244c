"""Notices by Web Push. The libraries are slow to import and seldom needed, so they are imported late."""

import base64
import json
import re
from typing import Any

from cryptography.hazmat.primitives import serialization
from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import gettext as _

from games.accounts import sessions
from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.matches.models.notifications import Channel, PushKey
from games.matches.notifications.message import Message, Unreachable

BROWSERS_PER_PLAYER = 10
KEPT_SECONDS = 86_400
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
    if not _is_allowed(endpoint):
        raise Refusal("invalid", "endpoint: " + _("This browser's push service is not one that we know."))
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(keys["p256dh"]))
        if len(_decode(keys["auth"])) != 16:
            raise ValueError
    except ValueError:
        raise Refusal("invalid", "keys: " + _("This is not the right kind of value.")) from None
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
                json.dumps(message._asdict()),
                vapid_private_key=Vapid(private_key()),
                vapid_claims={"sub": f"mailto:{settings.PUSH_CONTACT}"},
                ttl=KEPT_SECONDS,
                timeout=10,
                requests_session=session,
            )
        except WebPushException as error:
            response: Any = error.response
            if response is not None and response.status_code in (404, 410):
                raise Unreachable from error
            raise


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
