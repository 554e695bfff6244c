"""What a released version stored must open whole. Add files to tests/fixtures; never change one."""

import json
import random

import msgspec
import pytest
from msgspec.structs import replace

from games.journey import models as journey
from games.lessons import models as lessons
from games.matches.domain.policy import Policy
from games.tournaments import models as tournaments
from tests.support.backups import manifest_of, released_site, sql
from tests.support.client import Caller, play_by_http
from tests.support.forms import Visitor
from tests.support.server import ROOT, Server, swapsite

FIXTURES = ROOT / "tests/fixtures"
USED_A_MOMENT_AGO = """
    UPDATE matches_match SET touched_at = now(), waiting_since = now(), deserted_since = NULL WHERE ended_at IS NULL;
    UPDATE matches_lesson SET began_at = now() WHERE ended_at IS NULL;
    UPDATE accounts_session SET expire_date = now() + interval '300 days';
"""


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


def restore(backup, data_dir, database):
    """Every row of the backup must be in a table of that name, whichever app has it now."""
    restored = swapsite("restore", backup, "--data-dir", data_dir, DATABASE_URL=database)
    assert restored.returncode == 0, restored.stderr
    tables = sql(database, "SELECT tablename FROM pg_tables WHERE schemaname = 'public'")
    by_name = {table.partition("_")[2]: table for (table,) in tables if not table.startswith("auth_")}
    by_name |= {"outgoingmail": "notices_notice", "tally": "accounts_ratelimitcounter"}
    for table, note in manifest_of(backup)["tables"].items():
        if note["rows"] and not table.startswith("auth_"):
            [(rows,)] = sql(database, f"SELECT count(*) FROM {by_name[table.partition('_')[2]]}")
            assert rows >= note["rows"], table
    return {}


def leave_as_released(backup, data_dir, database):
    """As in a data directory that the release was using a moment ago. Starting the server upgrades it."""
    released_site(database, backup)
    sql(database, USED_A_MOMENT_AGO)
    return {"SWAPSITE_SECRET_KEY": manifest_of(backup)["secret_key"]}


@pytest.mark.parametrize("name", ["schema-1", "schema-2"])
@pytest.mark.parametrize("way", [restore, leave_as_released])
async def test_a_database_opens_and_its_matches_play_on(name, way, tmp_path, http, new_database):
    """The zip is a backup. The JSON holds its logins, and what the site answered just before it was made."""
    then = json.loads((FIXTURES / f"{name}.json").read_text())
    database = new_database(f"{name.replace('-', '_')}_{way.__name__}", migrated=False)
    variables = way(FIXTURES / f"{name}.zip", tmp_path, database)

    with Server(tmp_path, DATABASE_URL=database, **variables) as server:
        players = [Caller(http, server.url, token) for token in then["tokens"]]
        async with Visitor(server.url) as visitor:
            await visitor.log_in(then["name"], then["password"])
            own_match = then.get("own_match", then["finished"]["id"])
            assert holds(await visitor.api("/matches"), then["history"])
            assert own_match in (await visitor.open("/matches/")).text
            assert (await visitor.open(f"/matches/{own_match}/replay/")).status == 200
            assert then["child"] in (await visitor.open(then["group"])).text
            for call, answer in then.get("calls", {}).items():
                assert holds(await visitor.api(call), answer), call
            for path, words in then.get("pages", {}).items():
                assert words in (await visitor.open(path)).words, path
            data = json.loads((await visitor.open("/me/data/")).text)
            for part, held in then.get("data", {}).items():
                assert holds(data[part], held), (part, data[part])
            assert (await visitor.submit("/groups/", name="A new one")).path == "/groups/2/"
        if way is leave_as_released and (tablet := then.get("tablet")):
            async with Visitor(server.url) as visitor:
                visitor.http.cookie_jar.update_cookies(tablet["cookies"])
                assert [each["name"] for each in (await visitor.api("/device/players"))["items"]] == tablet[
                    "players"
                ]
        assert holds(await players[0].get(f"/matches/{then['finished']['id']}/record"), then["finished"])
        for views in then["running"]:
            match = views[0]["id"]
            for player, view in zip(players, views, strict=True):
                assert holds(await player.view(match, "?after=0"), view)
            await play_by_http(match, players, random.Random(1))
            assert (await players[0].view(match))["status"] == "finished"
        assert server.command("verify").returncode == 0
        assert "Traceback" not in server.output


def test_the_second_releases_tables_get_the_policies_of_their_dealers(tmp_path, new_database):
    database = new_database("policies", migrated=False)

    restore(FIXTURES / "schema-2.zip", tmp_path, database)

    stored = {
        msgspec.convert(policy, Policy) for (policy,) in sql(database, "SELECT policy FROM matches_match")
    }
    assert stored == {
        Policy(),
        journey.POLICY,
        replace(lessons.POLICY, covers_the_absent=False, hints="against_bots"),  # As they were dealt.
        replace(tournaments.POLICY, owner_may_watch=True),
    }
    # The restore then adds notices of its own, since it restarts the turn's clock.
    carried_over = sql(database, "SELECT kind, failures FROM notices_notice ORDER BY id LIMIT 2")
    assert sorted(carried_over) == [("mail", 3), ("reminder", 0)]
