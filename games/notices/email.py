"""Notices by email."""

from allauth.account.models import EmailAddress
from django.conf import settings
from django.core import signing
from django.core.exceptions import ImproperlyConfigured
from django.core.mail import EmailMessage
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.notices.message import Message, Unreachable
from games.notices.models import Channel

_SALT = "unsubscribe"


def confirmed_address(player: Player) -> str | None:
    addresses = EmailAddress.objects.filter(user=player, verified=True).order_by("-primary")
    address: str | None = addresses.values_list("email", flat=True).first()
    return address if settings.CAN_SEND_MAIL else None


def send(channel: Channel, message: Message) -> None:
    if not settings.CAN_SEND_MAIL:
        # The outbox tries again later, since the settings may be back after a restart.
        raise ImproperlyConfigured("There are no mail settings.")
    address = confirmed_address(channel.player)
    if address is None:
        raise Unreachable
    stop = f"{settings.PUBLIC_ORIGIN}/notices/stop/{signing.Signer(salt=_SALT).sign(str(channel.player_id))}/"
    to_stop = _("To stop these emails:")
    body = f"{message.body}\n\n{settings.PUBLIC_ORIGIN}{message.path}\n\n{to_stop} {stop}\n"
    headers = {"Auto-Submitted": "auto-generated"}
    if stop.startswith("https:"):  # RFC 8058 allows one-click unsubscribing only over HTTPS.
        headers |= {"List-Unsubscribe": f"<{stop}>", "List-Unsubscribe-Post": "List-Unsubscribe=One-Click"}
    EmailMessage(message.title, body, to=[address], headers=headers).send()


def player_to_unsubscribe(token: str) -> int | None:
    try:
        return int(signing.Signer(salt=_SALT).unsign(token))
    except signing.BadSignature:
        return None


def unsubscribe(player: int) -> None:
    Channel.objects.filter(player=player, kind="email").delete()
