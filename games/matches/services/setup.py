"""What a player can ask before the deal: opening a table, joining, arranging it, and playing again."""

from collections.abc import Callable, Sequence
from functools import partial

from asgiref.sync import sync_to_async
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.groups.models import Membership
from games.accounts.models import Player, SiteSettings
from games.accounts.viewers import Viewer
from games.bots import Level
from games.lib.refusals import Refusal
from games.matches import access, signals
from games.matches.domain import attendance, codes, permissions, play, rematch, seating, table_setup
from games.matches.domain.table import Moment, Options, Table
from games.matches.runtime.coordinator import coordinator, no_such_match
from games.matches.services.commits import commit_and_touch, commit_as_host, only_once
from games.matches.services.visits import newcomer_at, visit
from games.matches.storage import repository


async def create(
    viewer: Viewer,
    options: Options,
    bots: Sequence[Level],
    *,
    group: int | None = None,
    able_to_slap: bool = True,
    idempotency_key: str | None = None,
) -> Table:
    group = await sync_to_async(check_new_table)(viewer, options, group)
    match_id, seat = codes.new_id(idempotency_key), repository.seat_for(viewer.player, viewer.device)
    await coordinator().create(
        match_id,
        lambda moment: seating.open_table(match_id, seat, options, bots, moment).replace(group=group),
    )
    return await visit(match_id, viewer, able_to_slap=able_to_slap)


async def match_with_code(typed: str) -> str | None:
    return await coordinator().repository.match_with_code(codes.read_code(typed))


async def join(match_id: str, viewer: Viewer, *, has_code: bool, able_to_slap: bool = True) -> Table:
    """Without the code or an invitation, a table is open only to those whose lobby lists it."""
    table = await coordinator().table(match_id)
    newcomer = await newcomer_at(table, viewer)
    if (
        table.deals_at and table.status == "waiting"
    ):  # The last to sit is dealt in at once, if they are present.
        coordinator().presence.saw(match_id, viewer.pk, able_to_slap=False)

    def take_a_seat(table: Table, moment: Moment) -> Table:
        if not has_code and table.seat_of(viewer.pk) is None:
            if not access.is_listed_for(viewer, table):
                raise no_such_match()
            if viewer.pk in table.removed:
                raise permissions.not_welcome()
        return permissions.admit(table, newcomer)

    await commit_and_touch(match_id, take_a_seat)
    await coordinator().repository.withdraw_invitation(match_id, viewer.pk)
    return await visit(match_id, viewer, able_to_slap=able_to_slap)


async def start(match_id: str, viewer: Viewer) -> Table:
    await sync_to_async(require_open_for_matches)()
    return await commit_as_host(match_id, viewer, seating.start)


async def add_bot(match_id: str, viewer: Viewer, level: Level, idempotency_key: str | None = None) -> Table:
    change = only_once(idempotency_key, lambda table, moment: seating.add_bot(table, level, moment))
    return await commit_as_host(match_id, viewer, change)


async def add_third_racer(match_id: str, viewer: Viewer) -> Table:
    return await commit_as_host(match_id, viewer, seating.add_third_racer)


async def remove_seat(match_id: str, viewer: Viewer, seat: int | str) -> Table:
    return await commit_as_host(
        match_id, viewer, lambda table, moment: seating.remove(table, seating.number_of(table, seat))
    )


async def move_up(
    match_id: str, viewer: Viewer, seat: int | str, idempotency_key: str | None = None
) -> Table:
    return await commit_as_host(
        match_id, viewer, only_once(idempotency_key, partial(table_setup.move_up, seat=seat))
    )


async def reorder(match_id: str, viewer: Viewer, order: Sequence[int]) -> Table:
    return await commit_as_host(match_id, viewer, partial(table_setup.reorder, order=order))


async def renew_code(match_id: str, viewer: Viewer, idempotency_key: str | None = None) -> Table:
    return await commit_as_host(match_id, viewer, only_once(idempotency_key, table_setup.renew_code))


async def set_options(match_id: str, viewer: Viewer, options: Options, group: int | None = None) -> Table:
    return await change_options(match_id, viewer, lambda before: options, group)


async def change_options(
    match_id: str, viewer: Viewer, choose: Callable[[Options], Options], group: int | None = None
) -> Table:
    """`choose` is given the options under the match's lock, so two choices at once both take effect."""
    seen = await visit(match_id, viewer, able_to_slap=False)
    attendance.require_host(seen, viewer.pk)
    wanted = choose(seen.options)
    if group or wanted.visibility != seen.options.visibility:
        group = await sync_to_async(_group_for)(viewer, wanted, group)
    members = {
        member async for member in Membership.objects.filter(group=group).values_list("player", flat=True)
    }
    accounts = {
        each
        async for each in Player.objects.filter(pk__in=seen.people, is_guest=False).values_list(
            "pk", flat=True
        )
    }

    def change(table: Table, moment: Moment) -> Table:
        options = choose(table.options)
        if options.rated and not accounts.issuperset(table.people):
            raise seating.not_ratable()
        if group and not table.group and not members.issuperset([*table.people, *table.expected]):
            raise Refusal("illegal", _("Someone here is not in that group."))
        return table_setup.set_options(table, moment, options=options, group=group)

    return await commit_as_host(match_id, viewer, change)


async def play_again(match_id: str, viewer: Viewer) -> Table:
    """Opens the rematch, or takes a seat at the one that somebody else opened."""
    former = await visit(match_id, viewer, able_to_slap=False)
    number = play.seated(former, viewer.pk)
    await sync_to_async(_require_may_open)(viewer)
    await sync_to_async(rate_limits.spend)(rate_limits.CREATIONS_PER_PLAYER, viewer.pk)
    newcomer = await newcomer_at(former, viewer)
    if former.group and former.group not in newcomer.groups:
        raise permissions.not_welcome()
    if not (viewer.meets_strangers or former.group or permissions.is_welcome(former, newcomer)):
        raise permissions.not_welcome()  # They played it with people whom they may no longer meet.
    closed = None
    while True:
        former = await coordinator().commit(match_id, partial(rematch.reserve_id, instead_of=closed))
        table = await coordinator().create(
            str(former.rematch), partial(rematch.open_table, former, number, newcomer)
        )
        if table.status != "abandoned":
            await commit_and_touch(table.id, partial(rematch.accept, former, number, newcomer))
            await coordinator().commit(match_id, rematch.touch)
            return await visit(table.id, viewer, able_to_slap=False)
        closed = table.id


def require_open_for_matches() -> None:
    if not SiteSettings.current().new_matches_open:
        raise Refusal(
            "forbidden",
            _("The site is about to have a short rest, so no new matches can start. Try again soon."),
        )


def _require_may_open(viewer: Viewer) -> None:
    require_open_for_matches()
    signals.opening_table.send(Table, player=viewer.player)


def check_new_table(viewer: Viewer, options: Options, chosen_group: int | None) -> int | None:
    """Gives the group that it belongs to."""
    _require_may_open(viewer)
    if options.rated and viewer.player.is_guest:
        raise seating.not_ratable()
    group = _group_for(viewer, options, chosen_group)
    rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, viewer.pk)
    return group


def _group_for(host: Viewer, options: Options, chosen: int | None) -> int | None:
    """The group that a table with this visibility belongs to."""
    if options.visibility == "public":
        if host.player.is_child:
            raise Refusal("forbidden", _("You can play only with your own group."))
        if not host.meets_strangers:
            raise access.guests_meet_no_strangers()
        if not SiteSettings.current().lobby_open:
            raise Refusal("forbidden", _("This site has no public tables."))
    if options.visibility != "group":
        return host.player.managed_by_id
    groups = [group for group in host.groups if chosen in (None, group)]
    if len(groups) != 1:
        raise Refusal("invalid", "group: " + _("Name one of your groups."))
    return groups[0]
