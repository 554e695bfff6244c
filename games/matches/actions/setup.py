"""What a player can ask before the deal: opening a table, joining, arranging it, and playing again."""

from collections.abc import Callable, Sequence
from functools import partial

from django.utils.translation import gettext as _
from msgspec.structs import replace

from games.accounts import rate_limits
from games.accounts.models import Player, SiteSettings
from games.accounts.viewers import Viewer
from games.bots import Level
from games.engine.house_rules import PRESETS
from games.groups.models import Group, Membership
from games.lib import hooks
from games.lib.refusals import Refusal
from games.matches import access, own_matches
from games.matches.actions import commits, newcomers, visits
from games.matches.actions.commits import only_once
from games.matches.domain import attendance, codes, play, rematch, seating, table_setup, who_may_sit
from games.matches.domain.table import Moment, Options, Table
from games.matches.models import Invitation, Match
from games.matches.runtime import live_tables
from games.matches.runtime.coordinator import no_such_match
from games.matches.storage import repository


def create(
    viewer: Viewer,
    options: Options,
    bots: Sequence[Level],
    *,
    group: int | None = None,
    able_to_slap: bool = True,
    idempotency_key: str | None = None,
) -> Table:
    group = check_new_table(viewer, options, group)
    match_id, seat = codes.new_id(idempotency_key), repository.seat_for(viewer.player, viewer.device)
    live_tables.create(
        match_id,
        lambda moment: seating.open_table(match_id, seat, options, bots, moment).replace(group=group),
    )
    return visits.look(match_id, viewer, able_to_slap=able_to_slap)


def against_bots(viewer: Viewer, level: Level, idempotency_key: str | None) -> Table:
    """A player's first match is a short one."""
    is_short = viewer.player.is_little or not viewer.player.seats.exists()
    table = create(
        viewer,
        _usual_options(viewer, is_short=is_short),
        [level] * 3,
        able_to_slap=False,
        idempotency_key=idempotency_key,
    )
    return (
        commits.as_host(table.id, viewer, seating.start_with_the_host) if table.status == "waiting" else table
    )


def open_waiting_room(viewer: Viewer, idempotency_key: str | None) -> str:
    """The match's id. One that they opened before, and still sit alone in, serves again."""
    _require_may_open(viewer)
    for seat in own_matches.unfinished(viewer):
        if own_matches.is_in_a_spare_room(seat, viewer.player):
            return seat.match_id
    options = _usual_options(viewer, is_short=viewer.player.is_little)
    return create(viewer, options, [], able_to_slap=False, idempotency_key=idempotency_key).id


def open_for_a_group(viewer: Viewer, group: int, idempotency_key: str) -> str:
    """A waiting room that its members can find with no code. It gives the match's id."""
    options = replace(_usual_options(viewer, is_short=viewer.player.is_little), visibility="group")
    return create(viewer, options, [], group=group, able_to_slap=False, idempotency_key=idempotency_key).id


def _usual_options(viewer: Viewer, *, is_short: bool) -> Options:
    return Options(bot_delay_ms=viewer.player.bot_delay_ms, rules=PRESETS["quick" if is_short else "classic"])


def match_with_code(typed: str) -> str | None:
    return Match.objects.filter(code=codes.read_code(typed)).values_list("id", flat=True).first()


def join(match_id: str, viewer: Viewer, *, has_code: bool, able_to_slap: bool = True) -> Table:
    """Without the code or an invitation, a table is open only to those whose lobby lists it."""
    table = live_tables.load(match_id)
    newcomer = newcomers.at(table, viewer)
    if table.deals_at and table.status == "waiting":
        # The last to sit is dealt in at once, if they are present.
        live_tables.mark_present([match_id], [viewer.pk])

    def take_a_seat(table: Table, moment: Moment) -> Table:
        if not has_code and table.seat_of(viewer.pk) is None:
            if not access.is_listed_for(viewer, table):
                raise no_such_match()
            if viewer.pk in table.removed:
                raise who_may_sit.not_welcome()
        return who_may_sit.admit(table, newcomer)

    commits.commit_as_activity(match_id, take_a_seat)
    Invitation.objects.filter(match=match_id, recipient=viewer.pk).delete()
    return visits.look(match_id, viewer, able_to_slap=able_to_slap)


def start(match_id: str, viewer: Viewer) -> Table:
    require_open_for_matches()
    return commits.as_host(match_id, viewer, seating.start)


def add_bot(match_id: str, viewer: Viewer, level: Level, idempotency_key: str | None = None) -> Table:
    change = only_once(idempotency_key, lambda table, moment: seating.add_bot(table, level, moment))
    return commits.as_host(match_id, viewer, change)


def add_third_racer(match_id: str, viewer: Viewer) -> Table:
    return commits.as_host(match_id, viewer, seating.add_third_racer)


def remove_seat(match_id: str, viewer: Viewer, seat: int | str) -> Table:
    return commits.as_host(
        match_id, viewer, lambda table, moment: seating.remove(table, seating.number_of(table, seat))
    )


def move_up(match_id: str, viewer: Viewer, seat: int | str, idempotency_key: str | None = None) -> Table:
    return commits.as_host(
        match_id, viewer, only_once(idempotency_key, partial(table_setup.move_up, seat=seat))
    )


def reorder(match_id: str, viewer: Viewer, order: Sequence[int]) -> Table:
    return commits.as_host(match_id, viewer, partial(table_setup.reorder, order=order))


def renew_code(match_id: str, viewer: Viewer, idempotency_key: str | None = None) -> Table:
    return commits.as_host(match_id, viewer, only_once(idempotency_key, table_setup.renew_code))


def set_options(match_id: str, viewer: Viewer, options: Options, group: int | None = None) -> Table:
    return change_options(match_id, viewer, lambda before: options, group)


def change_options(
    match_id: str, viewer: Viewer, choose: Callable[[Options], Options], group: int | None = None
) -> Table:
    """`choose` is given the options under the match's lock, so two choices at once both take effect."""
    seen = visits.look(match_id, viewer)
    attendance.require_host(seen, viewer.pk)
    wanted = choose(seen.options)
    if group or wanted.visibility != seen.options.visibility:
        group = _group_for(viewer, wanted, group)
    members = set(Membership.objects.filter(group=group).values_list("player", flat=True))
    accounts = set(Player.objects.filter(pk__in=seen.people, is_guest=False).values_list("pk", flat=True))

    def change(table: Table, moment: Moment) -> Table:
        options = choose(table.options)
        if options.rated and not accounts.issuperset(table.people):
            raise seating.not_ratable()
        if group and not table.group and not members.issuperset([*table.people, *table.expected]):
            raise Refusal("illegal", _("Someone here is not in that group."))
        return table_setup.set_options(table, moment, options=options, group=group)

    return commits.as_host(match_id, viewer, change)


def play_again(match_id: str, viewer: Viewer) -> Table:
    """Opens the rematch, or takes a seat at the one that somebody else opened."""
    former = visits.look(match_id, viewer)
    number = play.seated(former, viewer.pk)
    _require_may_open(viewer)
    rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, viewer.pk)
    newcomer = newcomers.at(former, viewer)
    if former.group and former.group not in newcomer.groups:
        raise who_may_sit.not_welcome()
    if not (viewer.meets_strangers or former.group or who_may_sit.is_welcome(former, newcomer)):
        raise who_may_sit.not_welcome()  # They played it with people whom they may no longer meet.
    closed = None
    while True:
        former = live_tables.commit(match_id, partial(rematch.reserve_id, instead_of=closed))
        table = live_tables.create(str(former.rematch), partial(rematch.open_table, former, number, newcomer))
        if table.status != "abandoned":
            commits.commit_as_activity(table.id, partial(rematch.accept, former, number, newcomer))
            live_tables.commit(match_id, rematch.touch)
            return visits.look(table.id, viewer)
        closed = table.id


def require_open_for_matches() -> None:
    if not SiteSettings.current().new_matches_open:
        raise Refusal(
            "forbidden",
            _("The site is about to have a short rest, so no new matches can start. Try again soon."),
        )


def _require_may_open(viewer: Viewer) -> None:
    require_open_for_matches()
    hooks.run("BEFORE_OPENING_A_TABLE", viewer.player)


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
    current = Group.objects.filter(pk__in=host.groups, archived_at=None).values_list("pk", flat=True)
    groups = [group for group in current if chosen in (None, group)]
    if len(groups) != 1:
        raise Refusal("invalid", "group: " + _("Name one of your groups."))
    return groups[0]
