"""Sample players and matches, so that every page has something on it. The real rules play them."""

import asyncio
import random
import secrets
from collections.abc import Sequence
from datetime import timedelta

from django.db import connection
from django.utils import timezone

from games import bots, engine
from games.accounts.groups import child_accounts, membership
from games.accounts.groups.models import Group
from games.accounts.models import Player
from games.lib.database import Pool
from games.matches.domain import codes, deadlines, play, seating
from games.matches.domain.table import Moment, Options, Seat, Table
from games.matches.models import Invitation
from games.matches.results import counting
from games.matches.storage.repository import Repository
from games.moderation import sanctions

MODERATOR, ADMINISTRATOR = "Demo Owl", "Demo Lion"
PLAYERS = ("Brave Fox", "Happy Frog", "Sunny Bear", "Speedy Cat")
CHILDREN = ("Little Mouse", "Little Panda", "Little Pig", "Little Bunny")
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
    finished = [
        *(_played(four, Options(rated=True, visibility="public"), days_ago=day) for day in range(14, 2, -1)),
        _played([moderator], _QUICK, ["easy", "medium", "hard"], days_ago=2),
        _played(pupils, Options(visibility="group"), days_ago=1).replace(group=group.pk),
    ]
    running = _played(four[:3], Options(pace="async", rules=_QUICK.rules), moves=6)
    waiting = _waiting(others[3:], Options(pace="async", visibility="public"), [], _moment([], 0))
    asyncio.run(_store([*finished, running, waiting]))
    counting.count_ended()
    Invitation.objects.create(match_id=waiting.id, sender=others[3], recipient=moderator)
    others[1].reports.create(reason="stalling", match_id=finished[0].id).reporters.create(player=others[0])
    sanctions.give(moderator, others[2], "warn", "unkind", "A sample warning.", None)
    connection.close()
    return (
        f'Log in as "{MODERATOR}" with the password {password}. That player has matches and a class,\n'
        f'and moderates at /admin/. With the same password, "{ADMINISTRATOR}" is an administrator\n'
        f'and "{PLAYERS[0]}" an ordinary player.'
    )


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
    """To the end, or to the first player's next turn after so many moves."""
    moment = _moment(players, days_ago)
    table = seating.start(_waiting(players, options, levels, moment), moment)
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


async def _store(tables: list[Table]) -> None:
    pool = Pool()
    try:
        for table in tables:
            await Repository(pool).save(None, table.replace(revision=1))
    finally:
        await pool.close()
