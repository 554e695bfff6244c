"""Sample players and matches, so that every page has something on it. The real rules play them."""

import asyncio
import random
import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from games import bots, engine
from games.accounts import viewers
from games.accounts.models import Player
from games.groups.actions import child_accounts, membership
from games.groups.models import Group
from games.lib.database import Pool
from games.matches.domain import codes, deadlines, play, seating
from games.matches.domain.table import Moment, Options, Seat, Table
from games.matches.models import Invitation
from games.matches.storage.repository import Repository, load_tables
from games.moderation.actions import sanctions
from games.results import counting
from games.tournaments.actions import entries, rounds, setup
from games.tournaments.models import Tournament

MODERATOR, ADMINISTRATOR = "Demo Owl", "Demo Lion"
PLAYERS = ("Brave Fox", "Happy Frog", "Sunny Bear", "Speedy Cat")
CHILDREN = tuple(
    f"Little {each}" for each in ("Mouse", "Panda", "Pig", "Bunny", "Fox", "Frog", "Bear", "Cat")
)
_QUICK = Options(rules={"hand_size": 5})


def fill() -> str:
    """Says who can log in."""
    password = secrets.token_hex(4)
    moderator = Player.objects.create_user(MODERATOR, password, is_staff=True)
    Player.objects.create_superuser(ADMINISTRATOR, password)
    others = [Player.objects.create_user(name, password) for name in PLAYERS]
    group = Group(name="Class 3")
    membership.create_group(group, moderator)
    pupils = [card.child for card in child_accounts.create(group, CHILDREN)]
    four = [moderator, *others[:3]]
    # The moderator may not decide a report about a match that they sat in.
    reported = _played(others[:3], Options(visibility="public"), days_ago=1)
    finished = [
        reported,
        *(_played(four, Options(rated=True, visibility="public"), days_ago=day) for day in range(14, 2, -1)),
        _played([moderator], _QUICK, ["easy", "medium", "hard"], days_ago=2),
        _played(pupils[:4], Options(visibility="group"), days_ago=1).replace(group=group.pk),
    ]
    running = _played(four[:3], Options(pace="async", rules=_QUICK.rules), moves=6)
    waiting = _waiting(others[3:], Options(pace="async", visibility="public"), [], _moment([], 0))
    asyncio.run(_store([(None, table) for table in (*finished, running, waiting)]))
    _hold_a_tournament(moderator, group, pupils)
    counting.count_ended()
    Invitation.objects.create(match_id=waiting.id, sender=others[3], recipient=moderator)
    others[1].reports.create(reason="stalling", match_id=reported.id).reporters.create(player=others[0])
    sanctions.give(viewers.of(moderator), others[2], "warn", "unkind", "A sample warning.", None)
    connection.close()
    return (
        f'Log in as "{MODERATOR}" with the password {password}. That player has matches, a class and its\n'
        f'tournament, and moderates at /admin/. With the same password, "{ADMINISTRATOR}" is an\n'
        f'administrator and "{PLAYERS[0]}" an ordinary player.'
    )


def _hold_a_tournament(organiser: Player, group: Group, pupils: Sequence[Player]) -> None:
    chosen = Tournament(group=group, rounds=2, has_final=True, rules=_QUICK.rules)
    tournament = setup.create(viewers.of(organiser), chosen)
    entries.enter_from_lesson(tournament, [each.pk for each in pupils])
    for number in range(1, tournament.last_round + 1):
        rounds.deal_round(tournament, number)
        began = timezone.now() - timedelta(hours=1, minutes=-10 * number)
        moment = _moment(pupils, number)._replace(now=began, up_since=began)
        dealt = load_tables(list(tournament.open_matches().values_list("id", flat=True)))
        earlier = dict.fromkeys(["created_at", "started_at", "touched_at", "waiting_since"], began)
        asyncio.run(_store([(table, _play_on(table.replace(**earlier), moment)) for table in dealt]))


def _moment(players: Sequence[Player], days_ago: int) -> Moment:
    now, everyone = (
        timezone.now() - timedelta(days=days_ago, minutes=5),
        frozenset(each.pk for each in players),
    )
    return Moment(now, random.Random(days_ago), now, everyone, everyone, {})


def _waiting(
    players: Sequence[Player], options: Options, levels: Sequence[bots.Level], moment: Moment
) -> Table:
    host, *guests = (Seat(player.pk, player.shown_name, player.avatar) for player in players)
    table = seating.open_table(codes.new_id(), host, options, levels, moment)
    for seat in guests:
        table = seating.join(table, seat)
    return table


def _played(
    players: Sequence[Player],
    options: Options,
    levels: Sequence[bots.Level] = (),
    *,
    days_ago: int = 0,
    moves: int = 10_000,
) -> Table:
    moment = _moment(players, days_ago)
    return _play_on(seating.start(_waiting(players, options, levels, moment), moment), moment, moves)


def _play_on(table: Table, moment: Moment, moves: int = 10_000) -> Table:
    """To the end, or to the first player's next turn after so many moves."""
    while not (table := deadlines.advance(table, moment)).has_ended:
        if table.version >= moves and table.state.turn == 0:
            break
        moment = moment._replace(now=moment.now + timedelta(seconds=0.9))
        for number in sorted(table.slap_round.awaited) if table.slap_round else [table.state.turn]:
            table = _act(table, number, moment)
    return table


def _act(table: Table, number: int, moment: Moment) -> Table:
    if (player := table.seats[number].player) is None:
        return table
    action: engine.Action = (
        {"type": "slap", "ms": bots.reaction_ms("medium", moment.chance)}
        if table.slap_round
        else bots.choose("medium", engine.view(table.state, number), moment.chance)
    )
    return play.act(
        table, player, play.Submission(str(table.version), table.version, action, moment.now), moment
    )


async def _store(changes: list[tuple[Table | None, Table]]) -> None:
    pool = Pool()
    try:
        for before, after in changes:
            await Repository(pool).save(before, after.replace(revision=after.revision + 1))
    finally:
        await pool.close()
