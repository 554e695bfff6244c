"""Plays many tables, a tournament and a class on two servers while things break, and checks that nothing was lost."""

import asyncio
import random
import re
import time
from collections import Counter
from contextlib import AsyncExitStack, ExitStack, suppress
from typing import NamedTuple

import psycopg

from swapsite.ops.postgres.cluster import Cluster
from tests.support.chaos.audit import audit
from tests.support.chaos.faults import Faults, Wire
from tests.support.chaos.lessons import Teacher
from tests.support.chaos.tournaments import Organiser
from tests.support.client import eventually
from tests.support.crowd import Crowd
from tests.support.fleet import fleet


class Report(NamedTuple):
    problems: list
    actions: int
    matches: int
    tournaments: int
    deeds: Counter  # Those of the class that no fault cut short.
    recoveries: list  # Seconds from Postgres's return until every waiting action had its answer.


async def run(http, home, faults, *, tables, seed, think, frozen_seconds=10, time_to_finish=600, **options):
    """`faults` are names from `faults.KINDS`. `options` go to `fleet`."""
    chance, cluster = random.Random(seed), Cluster(home)
    with cluster.in_use() as database, ExitStack() as stack:
        async with Wire(database) as wire:
            starting = fleet(home, wire.url, SWAPSITE_RATE_LIMITS="off", **options)
            servers, valkey = await asyncio.to_thread(stack.enter_context, starting)
            breaker = Faults(home, cluster, database, wire, servers, valkey, chance, frozen_seconds)
            urls = [server.url for server in servers]
            crowd = Crowd(http, urls, think=think, people=3, bots=["easy"], takes_notes=True, patience=4)
            organiser = Organiser(crowd)
            await organiser.sign_up(database)
            async with AsyncExitStack() as visitors, asyncio.TaskGroup() as group:
                teacher = Teacher()
                await teacher.open_the_room(visitors, urls, database, random.Random(seed))
                playing = [group.create_task(crowd.keep_a_table_busy()) for _ in range(tables)]
                playing.append(group.create_task(organiser.keep_organising()))
                playing.append(group.create_task(teacher.keep_teaching(crowd)))
                await eventually(lambda: _holds(len(crowd.notes) >= 3 * tables), 120)
                recoveries = [seconds async for seconds in _break_things(breaker, faults, crowd, chance)]
                crowd.opens_matches, crowd.think = False, 0
                await asyncio.wait(playing, timeout=time_to_finish)
                for table in playing:
                    table.cancel()
            with suppress(TimeoutError):
                await eventually(lambda: _holds(_all_are_counted(database)))
            logged = [
                each
                for server in servers
                for each in re.findall(r".*Traceback.*\n(?: .*\n)*.*", server.output)
            ]
            await asyncio.to_thread(stack.close)
        problems = (
            audit(database, crowd.notes) + organiser.audit(database) + sorted(teacher.problems) + logged
        )
        return Report(
            problems, crowd.actions, crowd.finished, organiser.tournaments, teacher.room.done, recoveries
        )


async def _break_things(breaker, faults, crowd, chance):
    for fault in faults:
        await asyncio.sleep(chance.uniform(0.2, 1.5))
        await getattr(breaker, fault)()
        if fault == "stop_postgres":
            back_at, waiting = time.monotonic(), set(crowd.unanswered)
            await eventually(lambda waiting=waiting: _holds(waiting.isdisjoint(crowd.unanswered)), 60)
            yield time.monotonic() - back_at


def _all_are_counted(database):
    with psycopg.connect(database) as connection:
        return not connection.execute(
            "SELECT 1 FROM matches_match WHERE ended_at IS NOT NULL AND NOT counted"
        ).fetchone()


async def _holds(condition):
    return condition
