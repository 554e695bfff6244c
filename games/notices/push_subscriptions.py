"""Which browsers have asked for push."""

import base64
import re
from collections.abc import Sequence

from cryptography.hazmat.primitives.asymmetric import ec
from django.conf import settings
from django.db import transaction
from django.db.models import QuerySet
from django.utils.crypto import constant_time_compare
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.notices.models import Channel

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
    if login is None:
        raise Refusal("forbidden", _("Log in first."))
    # A browser that has lost its cookies can keep its endpoint, but its former players are not there.
    _using(endpoint).exclude(player=player).exclude(login__device=viewer.device).delete()
    Channel.objects.update_or_create(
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
        Channel.objects.filter(pk__in=old).update(endpoint=endpoint, keys=keys)


def endpoints_at(device: str) -> list[str]:
    """Those that any player of this browser uses."""
    channels = Channel.objects.filter(kind="push", login__device=device)
    return list(channels.values_list("endpoint", flat=True).distinct())


def is_allowed(endpoint: str) -> bool:
    is_known = bool(_PUSH_SERVICES.match(endpoint)) or endpoint.startswith(settings.EXTRA_PUSH_ORIGINS)
    return is_known and endpoint.isascii() and endpoint.isprintable()


def end_with_their_logins(players: Sequence[Player]) -> None:
    Channel.objects.filter(player__in=players, kind="push", login__logged_out_at__isnull=False).delete()


def end_all(player: Player) -> None:
    player.channels.filter(kind="push").delete()


def _using(endpoint: str) -> QuerySet[Channel]:
    return Channel.objects.filter(kind="push", endpoint=endpoint)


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
