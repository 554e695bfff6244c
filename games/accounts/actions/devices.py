"""The players on one browser: logging in, switching, and taking off.

A `Login` keeps a player on a `Device`. The session only says which of them is current, so whatever ends a
session leaves everyone on the device.
"""

import re
from collections.abc import Sequence
from datetime import datetime

from django.db import transaction
from django.db.models import QuerySet
from django.http import HttpRequest
from django.middleware.csrf import rotate_token
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import login_list, player_changes, viewers
from games.accounts.actions import faces
from games.accounts.models import GUESTS_CAN_RETURN_FOR, Device, Login, Player, Session, ShownSecret
from games.accounts.viewers import Viewer
from games.lib import database, hooks
from games.lib.refusals import Refusal

COOKIE = "device"
MOST_PLAYERS = 40  # A class that takes turns at one tablet.

# A whole school logs in within a minute, and the ORM takes longer to build these than Postgres to run them.
_PUT_ON = """
    WITH noted AS (UPDATE accounts_player SET last_login = %(now)s WHERE id = %(player)s)
    INSERT INTO accounts_login (device_id, player_id, password_digest, logged_in_at)
    VALUES (%(device)s::text, %(player)s, %(digest)s, %(now)s)
    ON CONFLICT (device_id, player_id) DO UPDATE
    SET password_digest = excluded.password_digest, logged_in_at = excluded.logged_in_at, logged_out_at = NULL
    RETURNING EXISTS (SELECT FROM accounts_login WHERE device_id = %(device)s::text),
        EXISTS (
            SELECT FROM accounts_login JOIN accounts_player other ON other.id = player_id
            WHERE device_id = %(device)s::text AND logged_out_at IS NULL
                AND other.id <> %(player)s AND avatar = %(avatar)s
        )
"""
_STEP_ASIDE = """
    UPDATE accounts_login login SET session_id = NULL FROM accounts_login old
    WHERE old.id = login.id AND login.device_id = %(device)s AND login.session_id IS NOT NULL
    RETURNING login.player_id, old.session_id
"""
_MAKE_CURRENT = """
    UPDATE accounts_login
    SET session_id = %(session)s, switched_to_at = %(now)s, password_digest = %(digest)s,
        password_given_at = %(given_at)s
    WHERE device_id = %(device)s AND player_id = %(player)s RETURNING 1
"""


def key_of(request: HttpRequest) -> str:
    """Empty for a browser at which nobody has logged in."""
    viewer = viewers.current(request)
    return viewer.device if viewer else key_in_cookie(request.COOKIES.get(COOKIE, ""))


def key_in_cookie(cookie: str) -> str:
    return cookie if re.fullmatch("[0-9a-zA-Z]{32}", cookie) else ""


def viewers_at(request: HttpRequest, *, even_if_barred: bool = False) -> list[Viewer]:
    """Someone who is barred can do nothing here but read why."""
    return [
        each for each in viewers.on_device(key_of(request)) if even_if_barred or not each.player.is_barred
    ]


def players(request: HttpRequest) -> list[Player]:
    return [each.player for each in viewers_at(request)]


def find(request: HttpRequest, player_id: int, *, even_if_barred: bool = False) -> Viewer:
    for each in viewers_at(request, even_if_barred=even_if_barred):
        if each.pk == player_id:
            return each
    raise not_here()


def former_guests(request: HttpRequest) -> QuerySet[Player]:
    """Those who were taken off this device or logged out, and can still be brought back."""
    if not key_of(request):
        return Player.objects.none()
    since = timezone.now() - GUESTS_CAN_RETURN_FOR
    guests = Player.objects.filter(is_guest=True, is_active=True).exclude(barred_until__gt=timezone.now())
    return guests.filter(logins__device=key_of(request), logins__logged_out_at__gt=since).order_by("pk")


def require_room(request: HttpRequest) -> None:
    if len(players(request)) >= MOST_PLAYERS:
        message = _("A device can keep %(most)d players. Take someone off it first.")
        raise Refusal("full", message % {"most": MOST_PLAYERS})


def refuse_if_barred(request: HttpRequest) -> None:
    """For making a new player. A managed child's device is shared, so their ban does not follow it."""
    barred = Player.objects.filter(barred_until__gt=timezone.now(), managed_by=None)
    if (key := key_of(request)) and barred.filter(logins__device=key).exists():
        raise Refusal("banned", _("A new player cannot be made in this browser."))


def not_here() -> Refusal:
    return Refusal("forbidden", _("That player is not on this device."))


@transaction.atomic(savepoint=False)
def log_in(request: HttpRequest, player: Player, *, gave_password: bool = False) -> None:
    """Puts them on the device, as its current player. Everyone else stays on it."""
    device = _lock_or_make_device(request)
    _put_on(device, player)
    _make_current(request, device, player, gave_password=gave_password)


def add(request: HttpRequest, newcomer: Player) -> None:
    """They become the current player only if there is none."""
    if viewer := viewers.current(request):
        _put_on(viewer.device, newcomer)
    else:
        log_in(request, newcomer)


def arrive_at(device: str, child: Player) -> None:
    """Puts a child on a device from elsewhere, as the one that they are now at. Its current player stays."""
    _put_on(device, child)
    child.logins.filter(device=device).update(switched_to_at=timezone.now())


@transaction.atomic(savepoint=False)
def switch(request: HttpRequest, chosen: Viewer, *, gave_password: bool = False) -> None:
    """To someone from `viewers_at`. The caller has asked for the password if they are protected."""
    if gave_password or chosen.pk != request.user.pk:
        _make_current(request, _lock_or_make_device(request), chosen.player, gave_password=gave_password)


def note_password(viewer: Viewer) -> None:
    """The current player has just given it."""
    player = Player.objects.get(pk=viewer.pk)  # Checking a password can store it under a newer hash.
    player.logins.filter(device=viewer.device).update(
        password_given_at=timezone.now(), password_digest=player.get_session_auth_hash()
    )


def step_aside(request: HttpRequest) -> None:
    """Leaves the device with no current player, and with everyone still on it."""
    if viewer := viewers.current(request):
        player_changes.announce(viewer.pk)
        request.session.flush()
        request.has_stepped_aside = True  # type: ignore[attr-defined]
        viewers.identify(request)


@transaction.atomic(savepoint=False)
def take_off(request: HttpRequest, player: Player) -> None:
    """Logs them out of this device. A guest is among its `former_guests` for a while."""
    logins = player.logins.filter(device=key_of(request))
    if player == request.user:
        step_aside(request)
    _log_out([player], logins)


def log_out_elsewhere(player: Player, device: str) -> None:
    _log_out([player], player.logins.exclude(device=device))


def log_out_everywhere(*players: Player) -> None:
    _log_out(players, Login.objects.filter(player__in=players))
    hooks.run("AFTER_LOGOUT_EVERYWHERE", players)


def announce_guests_at(device: str) -> None:
    """A managed child has come, so the open sockets of the guests there must be checked again."""
    guests = Login.objects.filter(device=device, logged_out_at=None, player__is_guest=True)
    for guest in guests.values_list("player", flat=True):
        player_changes.announce(guest)


def _lock_or_make_device(request: HttpRequest) -> str:
    """Two changes of player at once take turns on its row. A key that we did not give out is not used."""
    key, kind = key_of(request), login_list.kind_of_browser(request)
    if key and Device.objects.filter(pk=key).update(kind=kind, used_at=timezone.now()):
        return key
    return Device.objects.create(kind=kind).key


def _put_on(device: str, player: Player) -> None:
    player.last_login = timezone.now()
    login = _login_of(device, player, player.last_login)
    [(has_company, has_a_twin)] = database.query(_PUT_ON, login | {"avatar": player.avatar})
    if has_a_twin:
        faces.set_apart_at(device, player)
    if player.is_child and has_company:
        announce_guests_at(device)


def _login_of(device: str, player: Player, now: datetime) -> dict[str, object]:
    return {"device": device, "player": player.pk, "digest": player.get_session_auth_hash(), "now": now}


def _make_current(request: HttpRequest, device: str, player: Player, *, gave_password: bool) -> None:
    """A tap keeps the session's key, so a lost answer logs nobody out. A password gets a new key."""
    if earlier := dict(database.query(_STEP_ASIDE, {"device": device})):
        ShownSecret.objects.filter(session__in=earlier.values()).delete()
    for each in earlier:
        player_changes.announce(each)
    if gave_password or request.session.session_key not in earlier.values():
        request.session.flush()
        request.session.create()
    else:
        request.session.clear()
    now = timezone.now()
    current = {"session": request.session.session_key, "given_at": now if gave_password else None}
    database.query(_MAKE_CURRENT, _login_of(device, player, now) | current)
    rotate_token(request)  # A form that was drawn for the last player must not act for this one.
    viewers.identify(request)
    hooks.run("AFTER_BECOMING_CURRENT", player)


def _log_out(players: Sequence[Player], logins: QuerySet[Login]) -> None:
    Session.objects.filter(login__in=logins).delete()
    if logins.filter(logged_out_at=None).update(logged_out_at=timezone.now()):
        player_changes.announce(*(each.pk for each in players))
        hooks.run("AFTER_LOGOUT", players)
