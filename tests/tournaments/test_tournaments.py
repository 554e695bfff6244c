"""A tournament through its API."""

import asyncio
from collections import Counter

import psycopg
import pytest

from tests.support.client import Caller, eventually
from tests.support.forms import PASSWORD
from tests.support.school import School, code_of
from tests.support.tournaments import Contest, points_in


@pytest.fixture
def contest_of(visitor, anyone):
    async def open_one(players, **options):
        await visitor.sign_up()
        return await Contest.opened(visitor, anyone, players, **options)

    return open_one


def points(view):
    return {each["player"]: each["points"] for each in view["standings"]}


async def points_by_the_records(contest):
    total = Counter(dict.fromkeys(contest.players, 0))
    for dealt in (await contest.view())["rounds"]:
        for table in dealt["tables"]:
            total.update(points_in(await contest.organiser.api(f"/matches/{table['match']}/record")))
    return dict(total)


async def test_from_the_first_deal_to_the_podium(contest_of):
    contest = await contest_of(7, rounds=2, final=True)
    assert (await contest.view())["status"] == "waiting"

    await contest.play(first := await contest.deal(1))
    assert points(await contest.view()) == await points_by_the_records(contest)
    await contest.finish_early(2)
    best_four = {each["player"] for each in (await contest.view())["standings"] if each["place"] <= 4}
    [final] = await contest.finish_early(3)

    view = await contest.view()
    record = await contest.organiser.api(f"/matches/{final['match']}/record")
    assert sorted(len(table["players"]) for table in first) == [3, 4]
    assert len(final["players"]) == 4
    assert best_four.issuperset(final["players"])
    assert view["status"] == "finished"
    assert view["standings"][0]["player"] == record["seats"][record["winner"]]["player"]
    assert points(view) == await points_by_the_records(contest)
    assert await code_of(contest.organiser, f"{contest.call}/rounds", {"round": 4}) == "illegal"


async def test_an_entrant_gets_the_leaders_and_their_own_row_and_no_rank_below_them(contest_of):
    contest = await contest_of(12, rounds=2)
    await contest.finish_early(1)
    everyone = (await contest.view())["standings"]

    first, last = [
        (await contest.players[row["player"]].get(contest.call))["standings"]
        for row in (everyone[0], everyone[-1])
    ]

    assert 0 < len(first) <= 6
    assert first == everyone[: len(first)]
    assert last == [*first, everyone[-1] | {"place": None}]


async def test_a_round_is_dealt_once_and_only_in_its_turn_by_its_organiser(contest_of, anyone, rigging):
    contest = await contest_of(2, rounds=3)
    rounds = f"{contest.call}/rounds"
    assert await code_of(contest.organiser, rounds, {"round": 1}) == "illegal"
    player = await contest.enter(await anyone.guest())
    assert await code_of(contest.organiser, rounds, {"round": 2}) == "not_finished"
    assert (await player.ask("POST", rounds, {"round": 1})).refusal == (403, "forbidden")
    assert (await (await anyone.guest()).ask("GET", contest.call)).refusal == (404, "not_found")
    assert (await player.ask("POST", "/tournaments", {"rounds": 1})).refusal == (403, "forbidden")

    answers = await asyncio.gather(
        contest.deal(1), contest.deal(1), contest.deal(1), contest.press("deal", deals_seen=0)
    )

    assert answers[0] == answers[1] == answers[2]
    assert rigging.sql("SELECT count(*) FROM matches_seat WHERE player_id = %s", player.id) == [(1,)]
    assert await code_of(contest.organiser, rounds, {"round": 2}) == "not_finished"


async def test_a_deal_that_fails_halfway_leaves_nothing(contest_of, rigging, server):
    contest = await contest_of(8)
    last = max(contest.players)
    with psycopg.connect(server.variables["DATABASE_URL"]) as blocker:
        blocker.execute("SELECT FROM tournaments_entry WHERE player_id = %s FOR NO KEY UPDATE", [last])
        dealing = asyncio.create_task(contest.organiser.api(f"{contest.call}/rounds", {"round": 1}))
        stuck = """SELECT pg_terminate_backend(pid) FROM pg_stat_activity
            WHERE wait_event_type = 'Lock' AND query LIKE 'UPDATE "tournaments_entry"%%'"""
        await eventually(lambda: asyncio.to_thread(rigging.sql, stuck))
        assert (await dealing)["error"]["code"] == "unavailable"
    seats = "SELECT count(*) FROM matches_seat WHERE player_id = ANY(%s)"
    assert rigging.sql(seats, list(contest.players)) == [(0,)]

    assert len(await contest.deal(1)) == 2
    assert rigging.sql(seats, list(contest.players)) == [(8,)]


async def test_a_latecomer_joins_the_next_round_and_a_withdrawn_player_keeps_their_points(contest_of, anyone):
    contest = await contest_of(4, rounds=3)
    await contest.finish_early(1)
    leader = contest.players[(await contest.view())["standings"][0]["player"]]
    await contest.arrive(tables := await contest.deal(2))
    latecomer = await contest.enter(await anyone.guest())

    await leader.post(f"{contest.call}/withdraw")
    await contest.press("finish")
    [third] = await contest.deal(3)

    assert set(third["players"]) == {*tables[0]["players"], latecomer.id} - {leader.id}
    assert points(await contest.view())[leader.id] == 12
    too_late = await (await anyone.guest()).ask("POST", "/tournaments/join", {"code": contest.code})
    assert too_late.refusal == (409, "started")


async def test_the_next_table_is_announced_and_then_dealt(contest_of, rigging):
    contest = await contest_of(12, rounds=2)
    await contest.finish_early(1)
    planned = """SELECT array_agg(player_id ORDER BY seat) FROM tournaments_placement JOIN tournaments_entry entry
        ON entry.id = entry_id WHERE round = 2 AND player_id = ANY(%s) GROUP BY "table" ORDER BY "table" """
    announced = await eventually(lambda: asyncio.to_thread(rigging.sql, planned, list(contest.players)))

    assert [(table["players"],) for table in await contest.deal(2)] == announced


async def test_over_days_each_round_starts_when_the_last_has_ended(contest_of):
    contest = await contest_of(3, rounds=2, pace="async")
    await contest.play(await contest.deal(1))

    async def second_round():
        return (await contest.view())["rounds"][1:]

    [table] = (await eventually(second_round))[0]["tables"]
    assert (await contest.players[table["players"][0]].view(table["match"]))["pace"] == "async"


async def test_blocks_and_bans_hold(contest_of, rigging):
    contest = await contest_of(5, rounds=1, final=True)
    one, other, banned, *_ = contest.players
    rigging.sql("INSERT INTO accounts_block (blocker_id, blocked_id) VALUES (%s, %s)", one, other)
    rigging.sql("UPDATE accounts_player SET barred_until = now() + interval '1 day' WHERE id = %s", banned)

    await contest.arrive(tables := await contest.deal(1))
    for table in tables:
        rigging.change(table["match"], "ends_at = now(), begins_at = NULL")

    async def final():
        return (await contest.organiser.api(f"{contest.call}/rounds", {"round": 2})).get("rounds", [])[1:]

    for table in [*tables, *(await eventually(final))[0]["tables"]]:
        assert banned not in table["players"]
        assert not {one, other} <= set(table["players"])


async def test_a_child_meets_only_their_group(new_visitor, anyone, contest_of):
    school, private = await School.founded(new_visitor, 3), await contest_of(0)
    children = [await school.child(number) for number in range(3)]
    own = await Contest.opened(school.teacher, anyone, 0, group=school.id)
    joining = "/tournaments/join"

    assert await code_of(children[0], joining, {"code": private.code}) == "forbidden"
    assert await code_of(children[0], "/tournaments", {"rounds": 1}) == "forbidden"
    assert await code_of(private.organiser, joining, {"code": own.code}) == "forbidden"
    assert await code_of(private.organiser, "/tournaments", {"rounds": 1, "group": school.id}) == "not_found"
    assert (
        await code_of(await school.adult(), "/tournaments", {"rounds": 1, "group": school.id}) == "forbidden"
    )
    assert [await code_of(child, joining, {"code": own.code}) for child in children] == [None] * 3
    [table] = await own.deal(1)
    assert await code_of(private.organiser, f"/matches/{table['match']}") == "not_found"


async def test_the_301st_player_is_refused(contest_of, anyone, rigging):
    contest = await contest_of(0)
    rigging.sql(
        """WITH crowd AS (
            INSERT INTO accounts_player SELECT (jsonb_populate_record(NULL::accounts_player, to_jsonb(model)
                || jsonb_build_object('id', nextval('accounts_player_id_seq'), 'name', name || n, 'name_key', name || n))).*
            FROM accounts_player model, generate_series(1, 299) n WHERE id = %s RETURNING id
        ) INSERT INTO tournaments_entry (tournament_id, player_id, joined_at, first_round, withdrawn_by, must_hand_over)
        SELECT (SELECT id FROM tournaments_tournament WHERE key = %s), id, now(), 1, '', false FROM crowd""",
        (await anyone.guest()).id,
        contest.id,
    )
    await contest.enter(await anyone.guest())

    refused = await (await anyone.guest()).ask("POST", "/tournaments/join", {"code": contest.code})

    assert refused.refusal == (409, "full")


@pytest.mark.slow
async def test_voiding_deleting_and_rebuilding(contest_of, new_visitor, administrator, server, rigging):
    contest, leaver, staff = await contest_of(3, rounds=2), await new_visitor(), await new_visitor()
    await leaver.sign_up()
    await leaver.api("/tournaments/join", {"code": contest.code})
    contest.players[leaver_id := (await leaver.api("/me"))["id"]] = leaver
    leaver.view = lambda match: leaver.api(f"/matches/{match}")
    [voided], _ = await contest.finish_early(1), await contest.finish_early(2)
    await staff.log_in(administrator)

    await staff.submit(f"/admin/matches/match/{voided['match']}/void/", note="Cheating")
    before = await contest.view()
    assert points(before) == await points_by_the_records(contest)
    assert sum(points(before).values()) == 24
    assert contest.id in (await leaver.open("/me/data/")).text
    [(number,)] = rigging.sql("SELECT id FROM tournaments_tournament WHERE key = %s", contest.id)
    assert voided["match"] in (await staff.open(f"/admin/tournaments/tournament/{number}/change/")).text

    await leaver.submit("/me/delete/", password=PASSWORD)
    await eventually(
        lambda: asyncio.to_thread(
            rigging.sql,
            "SELECT 1 FROM tournaments_tournament WHERE key = %s AND ended_at IS NOT NULL",
            contest.id,
        )
    )
    assert server.command("rebuild").returncode == 0

    anonymous = {"player": None, "name": "Former player"}
    assert (await contest.view())["standings"] == [
        each | anonymous if each["player"] == leaver_id else each for each in before["standings"]
    ]


async def test_a_screen_shows_the_tournament_and_its_tables_and_nothing_else(contest_of, anyone):
    contest, (other, _players) = await contest_of(4, rounds=2), await anyone.table(2)
    made = await anyone.post("/screens")
    screen, pairing = (
        Caller(anyone.http, anyone.url, made["token"]),
        {"code": made["code"], "tournament": contest.id},
    )
    assert (await screen.ask("GET", contest.call)).status == 404
    assert (await (await anyone.guest()).ask("POST", "/screens/pair", pairing)).status == 404

    assert await contest.organiser.api("/screens/pair", pairing) == {}
    [table] = await contest.finish_early(1)

    assert (await screen.view(table["match"]))["hand"] == []
    assert (await screen.ask("GET", f"/matches/{other}")).status == 404
    assert [each["place"] for each in (await screen.get(contest.call))["standings"]] == [1]
    assert (await screen.ask("POST", f"{contest.call}/rounds", {"round": 2})).status == 401
