import asyncio
import csv
import json
import re
import sys
from pathlib import Path

import pytest

from tests.support.client import eventually, new_name
from tests.support.school import School, code_of
from tests.support.server import ROOT, swapsite

RED = {"type": "play", "card": "red"}


@pytest.fixture
def win(rigging):
    """The first visitor beats the others."""

    async def play(winner, *losers, **options):
        made = await winner.api("/matches", options)
        for loser in losers:
            await loser.api("/join", {"code": made["code"]})
        await rigging.deal(made["id"], "red", ["red", *["green blue-super"] * len(losers)])
        await winner.api(f"/matches/{made['id']}?after=1")
        await winner.api(f"/matches/{made['id']}/actions", {"id": "a", "version": 0, "action": RED})
        return made["id"]

    return play


@pytest.fixture
async def people(new_visitor):
    visitors = [await new_visitor() for _ in range(3)]
    for visitor in visitors:
        visitor.name = new_name()
        await visitor.sign_up(visitor.name)
    return visitors


async def listed(visitor, path):
    return [item["id"] for item in (await visitor.api(path))["items"]]


async def test_filters_privacy_and_time_zones(people, win, rigging):
    ani, davit, nare = people
    old, public, trio = [
        await win(ani, davit),
        await win(davit, ani, visibility="public"),
        await win(ani, davit, nare, pace="async"),
    ]
    rigging.sql("UPDATE matches_seat SET match_created_at = '2026-03-01 21:30Z' WHERE match_id = %s", old)
    rigging.sql("UPDATE matches_match SET created_at = '2026-03-01 21:30Z' WHERE id = %s", old)
    await ani.submit("/notices/", quiet_from=0, quiet_until=0, time_zone="Asia/Yerevan")
    expected = {
        "": [trio, public, old],
        f"opponent={nare.name.upper()}": [trio],
        "result=lost": [public],
        "result=won&pace=live": [old],
        "seats=3": [trio],
        "seats=2": [public, old],
        "since=2026-03-02&until=2026-03-02": [old],
        "until=2026-03-01": [],
    }

    for query, matches in expected.items():
        assert await listed(ani, f"/matches?{query}") == matches, query
        assert (
            re.findall(r'href="/matches/(\w{12})/"', (await ani.open(f"/matches/?{query}")).text) == matches
        ), query
    assert "01:30" in (await ani.open("/matches/")).text.split("Monday, 02.03.2026")[1].split("<h2")[0]
    assert await listed(nare, f"/players/{ani.name}/matches") == [trio, public]
    assert "Enter a valid date" in (await ani.open("/matches/?since=soon")).text


async def test_rated_matches_are_for_accounts_with_no_bots_or_head_starts(people, anyone):
    guest, table = await anyone.guest(), await people[0].api("/matches", {"rated": True})

    assert (await guest.ask("POST", "/matches", {"rated": True})).refusal == (409, "illegal")
    assert (await guest.ask("POST", "/join", {"code": table["code"]})).refusal == (409, "illegal")
    assert await code_of(people[0], "/matches", {"rated": True, "bots": ["easy"]}) == "illegal"
    assert await code_of(people[0], f"/matches/{table['id']}/seats/0", {"head_start_ms": 100}) == "illegal"


async def test_leaderboards_leave_out_the_provisional_and_children(people, win, new_visitor):
    ani, davit, nare = people
    school = await School.founded(new_visitor)
    children = [await school.child(number) for number in range(2)]
    for _ in range(5):
        await asyncio.gather(win(ani, davit, rated=True), win(*children, rated=True))
    await win(nare, davit, rated=True)

    async def counted():
        return (await ani.api(f"/players/{nare.name}"))["matches"]

    await eventually(counted)
    public = [each["name"] for each in (await nare.api("/leaderboard"))["items"]]
    assert [name for name in public if name in {ani.name, davit.name, nare.name, *school.passwords}] == [
        ani.name,
        davit.name,
    ]
    assert [each["name"] for each in (await children[1].api("/leaderboard"))["items"]] == list(
        school.passwords
    )
    assert await code_of(ani, f"/leaderboard?group={school.id}") == "not_found"
    own, seen = [await reader.api(f"/players/{davit.name}") for reader in (davit, nare)]
    assert ([len(each["head_to_head"]) for each in (own, seen)], len(seen["ratings"])) == ([2, 1], 6)


def frames_on(page):
    return json.loads(re.search(r'id="replay" type="application/json">(.*?)</script>', page.text)[1])[
        "frames"
    ]


async def test_hands_open_only_once_the_match_has_ended(people, win):
    ani, davit, _ = people
    ended, running = await win(ani, davit), await ani.play_now()

    assert frames_on(await ani.open(f"/matches/{ended}/replay/?seat=1"))[0]["hand"] == ["blue-super", "green"]
    for query in ("?seat=all", "?seat=1"):
        frame = frames_on(await ani.open(f"/matches/{running}/replay/{query}"))[0]
        assert (frame["you"], "hands" in frame) == (0, False)


async def test_a_shared_replay_hides_the_names_until_it_is_revoked(people, win, visitor):
    ani, davit, _ = people
    match = await win(ani, davit)
    link = re.search(r"/shared/[\w-]+/", (await ani.submit(f"/matches/{match}/share/")).text)[0]

    page = await visitor.open(link)
    assert frames_on(page)[0]["hands"] == [["red"], ["blue-super", "green"]]
    assert not any(secret in page.text for secret in (ani.name, davit.name, match))

    await davit.submit(f"/matches/{match}/share/revoke/")
    assert (await visitor.open(link)).status == 404


async def test_exports_keep_armenian_defuse_formulas_and_verify(new_visitor, win, tmp_path):
    ani, sly = await new_visitor(), await new_visitor()
    await ani.sign_up("Անի Սար")
    await sly.sign_up("-A1-B2")
    matches = [await win(sly, ani), await win(ani, sly)]

    sheet, records = [(await ani.open(f"/api/v1/export?format={kind}")).text for kind in ("csv", "ndjson")]

    assert sheet.startswith("\ufeff")
    assert [(row["winner"], row["result"]) for row in csv.DictReader(sheet.splitlines())] == [
        ("Անի Սար", "won"),
        ("'-A1-B2", "lost"),
    ]
    assert [json.loads(line)["id"] for line in records.splitlines()] == matches[::-1]
    good, bad, broken = (tmp_path / name for name in ("good", "bad", "broken"))
    good.write_bytes(records.replace("\n", "\r\n").encode("utf-16"))
    bad.write_text(
        json.dumps(
            json.loads(records.splitlines()[0]) | {"moves": [{"seat": 0, **RED, "card": "swap"}]}, indent=2
        )
    )
    broken.write_text(records[:200])
    assert swapsite("verify", good).stdout == "All 2 replay.\n"
    result = swapsite("verify", bad, broken, tmp_path / "missing")
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert [line.split(": ")[1][:14] for line in result.stdout.splitlines()] == [
        "Move 0 is impo",
        "This cannot be",
        "This cannot be",
    ]


@pytest.mark.slow
async def test_verify_names_a_damaged_stored_move_and_rebuild_runs_beside_the_server(
    people, win, rigging, server
):
    match = await win(*people)
    assert server.command("rebuild").returncode == 0
    await eventually(
        lambda: asyncio.to_thread(rigging.sql, "SELECT 1 FROM matches_match WHERE counted AND id = %s", match)
    )
    damage = "UPDATE matches_move SET data = data || %s::jsonb WHERE match_id = %s"

    rigging.sql(damage, '{"card": "swap"}', match)
    result = server.command("verify")
    rigging.sql(damage, '{"card": "red"}', match)

    named = [
        line[:21] for line in result.stdout.splitlines() if match in line
    ]  # Other tests rig their deals.
    assert named == [f"{match}: Move 0 "]


async def run(*command, cwd):
    process = await asyncio.create_subprocess_exec(*command, cwd=cwd, stdout=-1, stderr=-2)
    output = (await process.communicate())[0].decode()
    assert process.returncode == 0, output[-6000:]
    return output


async def test_the_manuals_bot_plays_a_match(server, tmp_path):
    [program] = re.findall(r"```python\n(.*?)```", (ROOT / "docs/api.md").read_text(), re.DOTALL)

    assert await run(sys.executable, "-c", program, server.url, new_name(), cwd=tmp_path) in (
        "I won!\n",
        "I lost.\n",
    )


@pytest.mark.parametrize("status", ["waiting", "playing"])
@pytest.mark.slow
async def test_schemathesis_finds_no_500_and_no_answer_outside_the_schema(anyone, server, tmp_path, status):
    match, (host, _) = await anyone.table(2, start=status == "playing", seats=4, turn_seconds=None)
    (tmp_path / "schemathesis.toml").write_text(
        f'[parameters]\n"path.id" = "{match}"\n"path.name" = "{host.name}"\n"query.hold" = 0\n'
    )
    checks = "not_a_server_error,status_code_conformance,content_type_conformance,response_schema_conformance"

    output = await run(
        *(
            Path(sys.executable).with_name("schemathesis"),
            "run",
            f"{server.url}/api/v1/openapi.json",
            "--checks",
            checks,
        ),
        *(
            "--header",
            f"Authorization: {host.headers['Authorization']}",
            "--exclude-path-regex",
            "/(leave|start|pace)$" if status == "playing" else "/(leave|start)$",
        ),
        *("--phases", "fuzzing", "--max-examples", "12", "--seed", "1", "--suppress-health-check", "all"),
        cwd=tmp_path,
    )

    assert "passed" in output
