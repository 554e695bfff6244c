"""Which browsers have asked for push."""

import base64
import re
from typing import Any

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import transaction
from django.db.models import Q, QuerySet
from django.dispatch import receiver
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.accounts import devices
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches.models.notifications import NotificationChannel

BROWSERS_PER_PLAYER = 10
# A browser names the endpoint, and this server would post to anything. So only the makers' own will do.
_PUSH_SERVICES = re.compile(
    r"https://(fcm\.googleapis\.com|jmt17\.google\.com|updates\.push\.services\.mozilla\.com"
    r"|[a-z0-9.-]+\.push\.apple\.com|[a-z0-9.-]+\.notify\.windows\.com)/"
)


def subscribe(viewer: Viewer, endpoint: str, keys: dict[str, str]) -> None:
    """A browser's one endpoint serves each of its players who has asked."""
    _check_subscription(endpoint, keys)
    player = viewer.player
    login = player.logins.filter(device=viewer.device).first()
    # A browser that has lost its cookies can keep its endpoint, but its former players are not there.
    _using(endpoint).exclude(player=player).exclude(login__device=viewer.device).delete()
    NotificationChannel.objects.update_or_create(
        kind="push", endpoint=endpoint, player=player, defaults={"keys": keys, "login": login}
    )
    for surplus in player.channels.filter(kind="push").order_by("-pk")[BROWSERS_PER_PLAYER:]:
        surplus.delete()


def replace(old_endpoint: str, old_secret: str, endpoint: str, keys: dict[str, str]) -> None:
    """For a browser that has changed its subscription. Only it knows the old one's secret."""
    old = [each.pk for each in _using(old_endpoint) if constant_time_compare(each.keys["auth"], old_secret)]
    if not old:
        raise Refusal("not_found", _("This browser's push service is not one that we know."))
    _check_subscription(endpoint, keys)
    with transaction.atomic():
        _using(endpoint).exclude(pk__in=old).delete()
        NotificationChannel.objects.filter(pk__in=old).update(endpoint=endpoint, keys=keys)


def endpoints_at(device: str) -> list[str]:
    """Those that any player of this browser uses."""
    channels = NotificationChannel.objects.filter(kind="push", login__device=device)
    return list(channels.values_list("endpoint", flat=True).distinct())


def is_allowed(endpoint: str) -> bool:
    is_known = bool(_PUSH_SERVICES.match(endpoint)) or endpoint.startswith(settings.EXTRA_PUSH_ORIGINS)
    return is_known and endpoint.isascii() and endpoint.isprintable()


@receiver(devices.logged_out)
def _end_with_their_login(player: Player, **details: Any) -> None:
    """A subscription with no login may be that browser's too."""
    player.channels.filter(Q(login=None) | Q(login__logged_out_at__isnull=False), kind="push").delete()


@receiver(devices.logged_out_everywhere)
def _end_them_all(player: Player, **details: Any) -> None:
    player.channels.filter(kind="push").delete()


def _using(endpoint: str) -> QuerySet[NotificationChannel]:
    return NotificationChannel.objects.filter(kind="push", endpoint=endpoint)


def _check_subscription(endpoint: str, keys: dict[str, str]) -> None:
    if not is_allowed(endpoint):
        raise Refusal("invalid", "endpoint: " + _("This browser's push service is not one that we know."))
    try:
        ec.EllipticCurvePublicKey.from_encoded_point(ec.SECP256R1(), _decode(keys["p256dh"]))
        if len(_decode(keys["auth"])) != 16:
            raise ValueError
    except ValueError:
        raise Refusal("invalid", "keys: " + _("This is not the right kind of value.")) from None


def _decode(text: str) -> bytes:
    if not re.fullmatch(r"[\w=-]+", text, re.ASCII):
        raise ValueError
    return base64.urlsafe_b64decode(text + "==")
