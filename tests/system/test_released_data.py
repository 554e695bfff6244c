"""What a released version stored must open whole. Add files to tests/fixtures; never change one."""

import json
import random

import pytest

from tests.support.client import Caller, play_by_http
from tests.support.forms import Visitor
from tests.support.server import ROOT, Server, swapsite

FIXTURES = ROOT / "tests/fixtures"


def holds(now, then):
    """Later versions may add fields."""
    if isinstance(then, dict):
        return all(name in now and holds(now[name], value) for name, value in then.items())
    if isinstance(then, list):
        return len(now) == len(then) and all(map(holds, now, then))
    return now == then


@pytest.mark.parametrize("record", ["record-1.json"])
def test_a_record_replays(record):
    assert swapsite("verify", FIXTURES / record).stdout == "All 1 replay.\n"


@pytest.mark.parametrize("name", ["schema-1"])
async def test_a_database_opens_and_its_matches_play_on(name, tmp_path, http, new_database):
    """The zip is a backup. The JSON holds its logins, and what the API answered just before it was made."""
    then = json.loads((FIXTURES / f"{name}.json").read_text())
    database = new_database(name.replace("-", "_"), migrated=False)
    restored = swapsite("restore", FIXTURES / f"{name}.zip", "--data-dir", tmp_path, DATABASE_URL=database)
    assert restored.returncode == 0, restored.stderr

    with Server(tmp_path, DATABASE_URL=database) as server:
        players = [Caller(http, server.url, token) for token in then["tokens"]]
        async with Visitor(server.url) as visitor:
            await visitor.log_in(then["name"], then["password"])
            assert holds(await visitor.api("/matches"), then["history"])
            assert then["finished"]["id"] in (await visitor.open("/matches/")).text
            assert (await visitor.open(f"/matches/{then['finished']['id']}/replay/")).status == 200
            assert then["child"] in (await visitor.open(then["group"])).text
        assert holds(await players[0].get(f"/matches/{then['finished']['id']}/record"), then["finished"])
        for views in then["running"]:
            match = views[0]["id"]
            for player, view in zip(players, views, strict=True):
                assert holds(await player.view(match, "?after=0"), view)
            await play_by_http(match, players, random.Random(1))
            assert (await players[0].view(match))["status"] == "finished"
        assert server.command("verify").returncode == 0
