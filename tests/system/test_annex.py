"""The second process that a busy server starts for pages and results."""

import asyncio
import os
import random
import signal
import time
from contextlib import AsyncExitStack

import psutil
import pytest

from games.annex import Annex
from games.lib.refusals import Refusal
from games.web.background_jobs import BUSY_AT_MATCHES
from tests.support.client import PATIENCE, eventually, new_name, play_by_http
from tests.support.server import Server

IS_READY = "A second process now helps"


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    variables = {"DATABASE_URL": new_database("annex"), "SWAPSITE_RATE_LIMITS": "off"}
    with Server(tmp_path_factory.mktemp("annex"), **variables) as server:
        yield server


def annexes_of(server):
    return [each for each in psutil.Process(server.process.pid).children() if "games.annex" in each.cmdline()]


async def until_ready(server, times):
    async def has_said_so():
        return server.output.count(IS_READY) >= times

    await eventually(has_said_so, 90)
    [annex] = annexes_of(server)
    return annex


@pytest.fixture
async def annex(server, anyone):
    """Keeps the server busy."""
    host, starts = await anyone.guest(), server.output.count(IS_READY) + (not annexes_of(server))
    async with AsyncExitStack() as stack:
        for _ in range(BUSY_AT_MATCHES):
            await stack.enter_async_context(host.socket((await host.post("/matches"))["id"]))
        yield await until_ready(server, starts)


async def until_a_page_waits_for(annex, visitor):
    """Of two at once, one goes to the frozen process, and the other to a thread once that is late."""
    annex.send_signal(signal.SIGSTOP)
    pages = [asyncio.create_task(visitor.open("/rules/")) for _ in range(2)]
    [answered], [waiting] = await asyncio.wait(pages, timeout=PATIENCE, return_when=asyncio.FIRST_COMPLETED)
    assert answered.result().status == 200
    return waiting


async def test_a_quiet_server_starts_none(server, anyone, visitor):
    match, (host,) = await anyone.table(1, bots=["easy"])

    async with host.socket(match):
        await visitor.open("/")
        await asyncio.sleep(1.5)  # It decides each second.

    assert annexes_of(server) == []


async def test_all_that_is_sent_there_works_there(annex, anyone, new_visitor):
    name, first, second = new_name(), await new_visitor(), await new_visitor(**{"Accept-Language": "hy"})
    await first.sign_up(name)
    await first.play_now()
    await second.log_in(name)
    pages = ["/matches/", f"/players/{name}/", f"/players/{name}/matches/", "/leaderboard/", "/rules/"]

    for path in pages:
        english, armenian = await first.open(path), await second.open(path)
        assert (english.status, armenian.status) == (200, 200)
        assert 'lang="en" data-player' in english.text
        assert 'lang="hy" data-player' in armenian.text
    assert (await first.open("/")).path.startswith("/matches/")
    assert (await first.open("/players/Nobody/")).status == 404
    assert len((await first.open("/matches/?download=csv")).text.splitlines()) == 2
    assert "matches" in await first.api("/turns")
    assert await first.api("/leaderboard") == {"items": []}


async def test_results_are_counted_there(annex, anyone):
    match, players = await anyone.table(2, rules={"hand_size": 3})
    await play_by_http(match, players, random.Random(1))

    async def is_counted():
        return (await players[0].get(f"/players/{players[0].name}"))["matches"] == 1

    await eventually(is_counted)


async def test_while_it_is_stuck_pages_and_play_go_on(annex, anyone, visitor):
    waiting = await until_a_page_waits_for(annex, visitor)
    try:
        match, players = await anyone.table(2)
        await play_by_http(match, players, random.Random(1), actions=3)
        assert not waiting.done()
    finally:
        annex.send_signal(signal.SIGCONT)

    assert (await waiting).status == 200


async def test_when_it_dies_only_its_page_in_hand_fails_and_another_starts(server, annex, visitor):
    waiting, starts = await until_a_page_waits_for(annex, visitor), server.output.count(IS_READY)

    annex.kill()

    assert (await waiting).status == 503
    assert (await visitor.open("/rules/")).status == 200
    assert await until_ready(server, starts + 1) != annex


async def test_a_job_that_never_ends_fails_and_ends_the_process(monkeypatch):
    helper = Annex()
    running = asyncio.create_task(helper.keep_open())

    async def is_ready():
        return helper.is_ready

    await eventually(is_ready, 90)
    process = psutil.Process(await helper.run(os.getpid))
    monkeypatch.setattr("games.annex.DEAD_AFTER_SECONDS", 0.2)

    with pytest.raises(Refusal):
        await helper.run(time.sleep, 3600)

    await running
    assert not process.is_running()


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGKILL])
async def test_it_never_outlives_the_server(server, annex, how):
    async def has_ended():
        try:
            return annex.status() == psutil.STATUS_ZOMBIE
        except psutil.NoSuchProcess:
            return True

    await asyncio.to_thread(server.stop, how)
    try:
        await eventually(has_ended)
    finally:
        await asyncio.to_thread(server.start)
