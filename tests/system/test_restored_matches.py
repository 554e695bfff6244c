"""However old a backup is, its running matches are there to be played."""

import asyncio
import random
from contextlib import AsyncExitStack
from datetime import UTC, datetime, timedelta

from tests.support.backups import rewritten, sql
from tests.support.client import Caller, eventually, play_by_http
from tests.support.forms import Visitor
from tests.support.school import School
from tests.support.server import Server, swapsite
from tests.support.tournaments import Contest

AGE = timedelta(days=100)
END_WHAT_IS_FORGOTTEN = "from games.lessons.actions import lessons; lessons.end_forgotten()"
RUNNING = "SELECT id FROM matches_match WHERE ended_at IS NULL ORDER BY id"
ENDED = "SELECT * FROM matches_match WHERE ended_at IS NOT NULL"


def back_up_long_ago(database, home, file):
    """Moves every time in the site back, and then dates its backup to match."""
    columns = """
        SELECT table_name, column_name FROM information_schema.columns
        WHERE data_type = 'timestamp with time zone' AND table_name ~ '^(matches|events)_'"""
    for table, column in sql(database, columns):
        sql(database, f"UPDATE {table} SET {column} = {column} - interval '{AGE.days} days'")
    assert swapsite("backup", file, "--data-dir", home, DATABASE_URL=database).returncode == 0
    made_at = f"{datetime.now(UTC) - AGE:%Y-%m-%dT%H:%M:%SZ}"
    rewritten(file, lambda manifest, _: manifest.update(made_at=made_at), source=file)


async def test_no_deadline_ends_a_match_after_a_restore(tmp_path, http, new_database):
    database, file, home = new_database("long_ago"), tmp_path / "site.zip", tmp_path / "site"
    async with AsyncExitStack() as stack:
        server = stack.enter_context(Server(home, DATABASE_URL=database))
        anyone = Caller(http, server.url)
        school = await School.founded(lambda: stack.enter_async_context(Visitor(server.url)))
        await school.begin_lesson()
        for _child in range(2):
            await school.pupil()
        await school.lesson("deal", deals_seen="0")
        await school.lesson("end-time", minutes=20)
        live = await Contest.opened(school.teacher, anyone, 3, round_minutes=20)
        slow = await Contest.opened(
            school.teacher, anyone, 3, pace="async", round_minutes=20, turn_seconds=None
        )
        for contest in (live, slow):
            await contest.arrive(await contest.deal(1))
        await anyone.table(2, pace="async")
        await anyone.table(2, start=False, seats=3)
        match, players = await anyone.table(2, rules={"hand_size": 3})
        await play_by_http(match, players, random.Random(1))
        await anyone.table(2)
        await eventually(lambda: is_true(database, "SELECT bool_or(counted) FROM matches_match"))
        await asyncio.to_thread(server.stop)
        sql(
            database,
            "UPDATE matches_match SET touched_at = now() - interval '29 days' WHERE ended_at IS NULL",
        )
        back_up_long_ago(database, home, file)
        running, ended = sql(database, RUNNING), sql(database, ENDED)
        assert len(running) == 6

        assert server.command("restore", file, "--overwrite").returncode == 0

        days_left = (
            "SELECT DISTINCT round(extract(epoch FROM touched_at - now()) / 86400) + 30 FROM matches_match"
        )
        assert sql(database, f"{days_left} WHERE ended_at IS NULL") == [(30,)]
        assert sql(database, ENDED) == ended
        minutes_left = "SELECT ceil(extract(epoch FROM ends_at - coalesce(paused_at, now())) / 300) * 5"
        assert sql(database, f"{minutes_left}, paused_at IS NOT NULL FROM events_event ORDER BY id") == [
            (20, True),
            (20, True),
            (20, False),
        ]
        assert server.command("shell", "-c", END_WHAT_IS_FORGOTTEN).returncode == 0
        server.start()
        await eventually(lambda: is_true(database, "SELECT bool_and(due_at > now()) FROM matches_match"))
        assert sql(database, RUNNING) == running

        await live.press("resume")
        await live.play((await live.view())["rounds"][0]["tables"])
        assert (await live.view())["status"] == "finished"


async def is_true(database, question):
    return sql(database, question) == [(True,)]
