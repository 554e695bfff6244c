"""The players on one browser.

Each has an ordinary session, so whatever ends a login also takes them off the device. The sessions share the
device's id. The session cookie names the current player's, and the others are parked.
"""

import secrets
from typing import Any

from django.conf import settings
from django.contrib.auth import BACKEND_SESSION_KEY, HASH_SESSION_KEY, SESSION_KEY
from django.contrib.auth.signals import user_logged_in
from django.dispatch import Signal, receiver
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils.translation import gettext as _

from games.accounts import login_list, sessions, tokens
from games.accounts.models import Player, Session
from games.lib.refusals import Refusal

COOKIE = "device"
MOST_PLAYERS = 40  # A class that takes turns at one tablet.

switched_to, taken_off = Signal(), Signal()


def id_of(request: HttpRequest) -> str:
    """The cookie keeps it while nobody is logged in. A browser that has none yet gets a new one."""
    if "device" not in vars(request):
        cookie = request.COOKIES.get(COOKIE, "")
        is_ours = len(cookie) == 32 and cookie.isascii() and cookie.isalnum()
        known = request.session.get(sessions.DEVICE_KEY) or (is_ours and cookie)
        vars(request)["device"] = known or secrets.token_hex(16)
    return str(vars(request)["device"])


def hashed_id(device: str) -> str:
    """Tells two browsers apart, where the id itself would be a key to their players."""
    return device and tokens.digest(device)[:12]


def players(request: HttpRequest) -> list[Player]:
    """In the order in which they first came to the site. Someone who is barred is left out."""
    if COOKIE not in request.COOKIES and not request.user.is_authenticated:
        return []
    return list({player.pk: player for player, _key in _logins(request)}.values())


def player(request: HttpRequest, player_id: int) -> Player:
    return _login_of(request, player_id)[0]


def require_room(request: HttpRequest) -> None:
    if len(players(request)) >= MOST_PLAYERS:
        message = _("A device can keep %(most)d players. Take someone off it first.")
        raise Refusal("full", message % {"most": MOST_PLAYERS})


def add(request: HttpRequest, newcomer: Player) -> None:
    """They become the current player only if there is none."""
    session = sessions.SessionStore()
    session[SESSION_KEY], session[HASH_SESSION_KEY] = str(newcomer.pk), newcomer.get_session_auth_hash()
    session[BACKEND_SESSION_KEY] = settings.AUTHENTICATION_BACKENDS[0]
    session[sessions.DEVICE_KEY] = newcomer.device = id_of(request)
    session[login_list.DESCRIPTION_KEY] = login_list.describe(request)
    session.create()
    if request.user.is_authenticated:
        sessions.park(session.session_key)
    else:
        request.session, request.user = session, newcomer


def switch(request: HttpRequest, player_id: int) -> None:
    """The caller has asked for the password, if the player `is_protected`."""
    chosen, key = _login_of(request, player_id)
    if chosen != request.user:
        if request.user.is_authenticated and request.session.modified:
            request.session.save()  # They have logged in during this very request.
        sessions.park(request.session.session_key)
        request.session, request.user = sessions.SessionStore(key), chosen
        request.session.modified = True  # Saving it sets the cookie, and ends its parking.
        rotate_token(request)  # A form that was drawn for the last player must not act for this one.
        switched_to.send(Player, user=chosen)


def remove(request: HttpRequest, leaving: Player) -> None:
    """For anyone but the current player, who logs out."""
    leaving.sessions.filter(device=id_of(request)).delete()
    if not leaving.sessions.exists():  # They may be in a lesson at another device.
        taken_off.send(Player, user=leaving)


def not_here() -> Refusal:
    return Refusal("forbidden", _("That player is not on this device."))


def _logins(request: HttpRequest) -> list[tuple[Player, str]]:
    found = Session.objects.filter(device=id_of(request), player__is_active=True).select_related("player")
    logins = []
    for session in found.order_by("player"):
        if session.player and sessions.is_live(session, session.player) and not session.player.is_barred:
            session.player.device = session.device
            logins.append((session.player, session.session_key))
    return logins


def _login_of(request: HttpRequest, player_id: int) -> tuple[Player, str]:
    for login in _logins(request):
        if login[0].pk == player_id:
            return login
    raise not_here()


@receiver(user_logged_in)
def _keep_on_the_device(request: HttpRequest, user: Player, **details: Any) -> None:
    request.session[sessions.DEVICE_KEY] = user.device = id_of(request)
    if COOKIE in request.COOKIES:
        user.sessions.filter(device=user.device).exclude(pk=request.session.session_key).delete()
