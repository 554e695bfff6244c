"""Someone outside a group asks to sit at its table, and an adult who looks after the group answers."""

from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from datetime import timedelta

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.accounts import player_changes, rate_limits, viewers
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.groups.models import Membership, Role
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches import access
from games.matches.actions import setup
from games.matches.domain import who_may_sit
from games.matches.domain.table import Table
from games.matches.models import JoinRequest
from games.notices import outbox
from games.notices.models import Channel

LASTS = timedelta(days=1)


def of(group: int | None, player: Player | None) -> JoinRequest | None:
    return _current().filter(group=group, player=player).first() if player else None


def outsiders_in_the_way(table: Table, newcomer: Viewer, at_the_device: Sequence[Viewer]) -> list[Viewer]:
    """Those at this device whom a group must let in before the newcomer can sit: them, or a child's hosts."""
    if not newcomer.player.is_child:
        return [newcomer] if access.may_ask_to_join(newcomer, table) else []
    seated = [each for each in at_the_device if each.pk in table.people]
    if table.group or table.options.visibility == "public" or len(seated) < len(table.people):
        return []
    return [each for each in seated if newcomer.player.managed_by_id not in each.groups]


@transaction.atomic
def ask(match_id: str | None, viewer: Viewer, group: int | None) -> None:
    """Asking again only names the latest table and device."""
    player, where = viewer.player, {"match_id": match_id, "device": viewer.device_mark}
    Player.objects.locked(player.pk)
    if (asked := of(group, player)) and asked.is_refused:
        raise who_may_sit.not_welcome()
    if _current().filter(group=group, player=player).update(**where):
        return
    rate_limits.spend(rate_limits.JOIN_REQUESTS_PER_GROUP, group)
    fields = {**where, "asked_at": timezone.now(), "is_refused": False, "is_put_aside": False}
    request, _is_new = JoinRequest.objects.update_or_create(
        group_id=group or 0, player=player, defaults=fields
    )
    outbox.add("join_request", Channel.objects.filter(player__in=_adults(request)), request=request.pk)
    _tell_everyone(request)


def open_to(adult: Viewer) -> QuerySet[JoinRequest]:
    """With those that were put aside or turned away, which can still be let in."""
    found = _current().filter(group__in=adult.managed_groups, group__archived_at=None)
    return found.select_related("player", "group").order_by("pk")


def waiting_for(adult: Viewer) -> QuerySet[JoinRequest]:
    return open_to(adult).filter(is_refused=False, is_put_aside=False)


@transaction.atomic
def put_aside(request: JoinRequest) -> None:
    JoinRequest.objects.filter(pk=request.pk).update(is_put_aside=True)
    _tell_everyone(request)


def let_in(request: JoinRequest) -> None:
    """They are a member even if the seat has gone meanwhile."""
    with transaction.atomic():
        player = Player.objects.locked(request.player_id)
        if player.is_child:  # Another group has just taken this guest in.
            return turn_away(request)
        request.group.memberships.get_or_create(player=player, defaults={"role": Role.ADULT})
        player_changes.announce(player.pk)
    if request.match_id and not player.is_barred:
        with suppress(Refusal):
            setup.join(request.match_id, _at_their_device(request), has_code=True, able_to_slap=False)
    with transaction.atomic():
        _tell_everyone(request)
        request.delete()
    return None


@transaction.atomic
def turn_away(request: JoinRequest) -> None:
    """They cannot ask this group again for a day."""
    JoinRequest.objects.filter(pk=request.pk).update(is_refused=True)
    _tell_everyone(request)


def _at_their_device(request: JoinRequest) -> Viewer:
    """The requester, as a viewer at the device that they asked from, whose screen they may be sharing."""
    own = request.player.logins.filter(logged_out_at=None).values_list("device", flat=True)
    shared = next((device for device in own if viewers.device_mark(device) == request.device), "")
    return replace(viewers.of_each([request.player_id])[0], device=shared)


def _current() -> QuerySet[JoinRequest]:
    return JoinRequest.objects.filter(asked_at__gt=timezone.now() - LASTS)


def _adults(request: JoinRequest) -> list[int]:
    return list(
        Membership.objects.filter(group=request.group_id, role=Role.MANAGER).values_list("player", flat=True)
    )


def _tell_everyone(request: JoinRequest) -> None:
    adults = (topic("requests", adult) for adult in _adults(request))
    match = [topic("match", request.match_id)] if request.match_id else []
    publish(topic("entry", request.player_id), *match, *adults)
