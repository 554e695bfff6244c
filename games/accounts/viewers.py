"""Who is asking. A `Viewer` is built by one query, once for a request or a socket."""

from collections.abc import Collection, Iterable, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from typing import Any

from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.accounts import player_rows
from games.accounts.models import Player
from games.lib import clock, database, random_tokens, site_address
from games.lib.database import Pool
from games.lib.refusals import Refusal

PASSWORD_COUNTS_FOR = timedelta(minutes=5)


@dataclass(frozen=True)
class Viewer:
    player: Player
    groups: frozenset[int]
    managed_groups: frozenset[int]  # Those that they look after.
    moderates: bool  # Once the site has a public address, staff have their powers only with a second factor.
    # For a guest beside a managed child, or a visitor whom nobody has let in: all whom they may meet.
    circle: frozenset[int] | None = None
    device: str = ""  # The key of the browser that they are at, if they came by cookie.
    device_used_at: datetime | None = None
    password_given_at: datetime | None = None  # None unless they gave it since the last switch of player.

    @property
    def pk(self) -> int:
        return self.player.pk

    @property
    def has_given_password(self) -> bool:
        return (
            self.password_given_at is not None and self.password_given_at > clock.now() - PASSWORD_COUNTS_FOR
        )

    @property
    def meets_strangers(self) -> bool:
        """A managed child does not. Nor does a guest beside one, since that child can tap their face."""
        return not self.player.is_child and self.circle is None

    @property
    def waits_to_be_let_in(self) -> bool:
        """A visitor who could become a guest only in order to ask a group, and whom none has let in."""
        return _waits_to_be_let_in(self.player, self.groups)

    def manages(self, group: int | None) -> bool:
        return group in self.managed_groups

    @property
    def is_protected(self) -> bool:
        """Whoever picks up a shared tablet must not get these powers with one tap."""
        return self.player.is_staff or bool(self.managed_groups)

    @property
    def device_mark(self) -> str:
        return device_mark(self.device)


def device_mark(device: str) -> str:
    """Tells two browsers apart in a seat, where the key itself would open their players."""
    return device and random_tokens.digest(device)[:12]


# `beside` finds the managed children who have a face on any of a guest's devices. The guest's `circle` is
# the members of those children's groups, and everyone on those devices.
_VIEWERS = f"""
    SELECT login.device_id, device.used_at, login.password_digest, login.password_given_at,
        ARRAY(SELECT group_id FROM groups_membership WHERE player_id = player.id),
        ARRAY(SELECT group_id FROM groups_membership WHERE player_id = player.id AND role = 'manager'),
        player.is_staff AND EXISTS (SELECT FROM mfa_authenticator WHERE user_id = player.id),
        beside.groups,
        ARRAY(
            SELECT player_id FROM groups_membership WHERE group_id = ANY(beside.groups)
            UNION ALL SELECT player_id FROM accounts_login WHERE device_id = ANY(beside.devices)
                AND logged_out_at IS NULL
        ),
        {player_rows.COLUMNS}
    FROM accounts_player player
    LEFT JOIN accounts_login login
        ON login.player_id = player.id AND login.logged_out_at IS NULL AND {{login}}
    LEFT JOIN accounts_device device ON device.key = login.device_id
    CROSS JOIN LATERAL (
        SELECT array_agg(child.managed_by_id) AS groups, array_agg(own.device_id) AS devices
        FROM accounts_login own JOIN accounts_login other USING (device_id)
        JOIN accounts_player child ON child.id = other.player_id AND child.managed_by_id IS NOT NULL
        WHERE player.is_guest AND own.player_id = player.id
            AND own.logged_out_at IS NULL AND other.logged_out_at IS NULL
            AND child.is_active AND (child.barred_until > now()) IS NOT TRUE
    ) beside
    WHERE {{player}} ORDER BY player.id
"""
_MAY_LOG_IN = """player.is_active AND NOT EXISTS (
    SELECT FROM groups_group WHERE id = player.managed_by_id AND archived_at IS NOT NULL
)"""
_LIVE_SESSION = (
    "(SELECT session_key FROM accounts_session WHERE session_key = %(session)s AND expire_date > now())"
)
_BY_SESSION = _VIEWERS.format(login="true", player=f"{_MAY_LOG_IN} AND login.session_id = {_LIVE_SESSION}")
_BY_DEVICE = _VIEWERS.format(login="true", player=f"{_MAY_LOG_IN} AND login.device_id = %(device)s")
_BY_ID = _VIEWERS.format(login="false", player="player.id = ANY(%(players)s)")
_TOKENS_PLAYER = "(SELECT player_id FROM accounts_token WHERE digest = %(digest)s)"
_BY_TOKEN = _VIEWERS.format(login="false", player=f"player.is_active AND player.id = {_TOKENS_PLAYER}")


def current(request: HttpRequest) -> Viewer | None:
    return getattr(request, "viewer", None)


def require(request: HttpRequest) -> Viewer:
    if viewer := current(request):
        return viewer
    raise Refusal("unauthenticated", _("Log in first."))


def identify(request: HttpRequest) -> None:
    """Sets who is asking from the request's session: as it arrives, and again after a change of player."""
    key = request.session.session_key or ""
    found = _read(database.query(_BY_SESSION, {"session": key}), is_current=True) if key.isalnum() else []
    request.viewer = viewer = next(iter(found), None)  # type: ignore[attr-defined]
    request.user = viewer.player if viewer else AnonymousUser()


def of(player: Player) -> Viewer:
    """For someone who is not the one asking, such as a notice's reader or a screen's pairer."""
    return of_each([player.pk])[0]


def of_each(players: Collection[int]) -> list[Viewer]:
    return _read(database.query(_BY_ID, {"players": list(players)})) if players else []


def on_device(device: str) -> list[Viewer]:
    """In the order in which they first came to the site."""
    return _read(database.query(_BY_DEVICE, {"device": device})) if device else []


async def aon_device(pool: Pool, device: str) -> list[Viewer]:
    return _read(await pool.query(_BY_DEVICE, {"device": device})) if device else []


async def aby_session(pool: Pool, key: str) -> Viewer | None:
    rows = await pool.query(_BY_SESSION, {"session": key}) if key.isalnum() else []
    return next(iter(_read(rows, is_current=True)), None)


async def aby_token(pool: Pool, token: str) -> Viewer | None:
    return next(iter(_read(await pool.query(_BY_TOKEN, {"digest": random_tokens.digest(token)}))), None)


def _waits_to_be_let_in(player: Player, groups: Collection[int]) -> bool:
    return player.is_guest and player.needs_a_group and not groups


def _read(rows: Iterable[Sequence[Any]], *, is_current: bool = False) -> list[Viewer]:
    found = []
    for device, used_at, password, given_at, groups, managed, has_factor, beside, circle, *fields in rows:
        player = player_rows.read(fields)
        if device and not player.accepts_login(password):
            continue
        is_kept_alone = _waits_to_be_let_in(player, groups)
        viewer = Viewer(
            player,
            # A guest's other groups are strangers to the child beside them.
            groups=frozenset(groups if beside is None else set(groups) & set(beside)),
            managed_groups=frozenset(managed),
            moderates=player.is_staff and (has_factor or not site_address.public()),
            circle=frozenset(circle) if beside else frozenset([player.pk]) if is_kept_alone else None,
            device=device or "",
            device_used_at=used_at,
            password_given_at=given_at if is_current else None,
        )
        found.append(viewer)
    return found
