"""A lesson does what its buttons say."""

import asyncio
import json
import re

import pytest

from games import engine
from tests.support.client import eventually
from tests.support.school import School, code_of, go_to_the_table, view_of


@pytest.fixture
async def school(new_visitor):
    return await School.founded(new_visitor)


def part(page, name):
    return re.search(rf'<(form|div) id="{name}".*?</\1>', page.text, re.DOTALL)[0]


async def test_a_lesson_from_the_code_to_the_end(new_visitor, rigging):
    school = await School.founded(new_visitor, 8)
    await school.begin_lesson()
    pupils = [await school.pupil() for _ in range(7)]
    twice = await (await new_visitor()).submit(
        f"/class/{school.code}/", child=(await pupils[0].api("/me"))["id"]
    )
    assert "tapped that name already" in twice.text

    await asyncio.gather(school.lesson("deal", deals_seen=0), school.lesson("deal", deals_seen=0))
    latecomer = await school.pupil()
    first = {view["id"]: view for view in [await view_of(pupil) for pupil in pupils]}
    assert sorted(len(view["seats"]) for view in first.values()) == [3, 4]
    assert (await latecomer.open("/lesson/")).path == "/lesson/"

    await school.lesson("pause")
    assert {(await view_of(pupil))["paused"] for pupil in pupils} == {True}
    assert {
        await code_of(pupil, f"/matches/{(await view_of(pupil))['id']}/pause", {"paused": False})
        for pupil in pupils
    } == {"forbidden"}

    await school.lesson("deal", deals_seen=1)
    for match in first:
        record = await school.teacher.api(f"/matches/{match}/record")
        assert (record["moves"], engine.replay(record, record["moves"]).phase) == (
            [{"type": "time_up", "winner": record["winner"]}],
            "over",
        )
    *_others, timed = [await view_of(pupil) for pupil in [*pupils, latecomer]]
    assert "Finishing in 5 minutes" in (await school.lesson("end-time", minutes=5)).text
    rigging.change(timed["id"], "ends_at = ends_at - interval '5 minutes'")

    async def time_is_up():
        return (await view_of(latecomer))["winner"] is not None

    await eventually(time_is_up)
    await latecomer.play_now()
    await school.lesson("end")

    assert (
        rigging.sql("SELECT id FROM matches_match WHERE group_id = %s AND ended_at IS NULL", school.id) == []
    )
    assert {await code_of(pupil, "/me") for pupil in [*pupils, latecomer]} == {"unauthenticated"}
    assert (await latecomer.open(f"/class/{school.code}/")).status == 404


async def test_a_class_code_is_short_lived_and_a_wrong_tap_can_be_freed(school, rigging, visitor):
    await school.begin_lesson()
    pupil = await school.pupil()
    me = await pupil.api("/me")

    await school.lesson("release", child=me["id"])
    assert (
        await code_of(pupil, "/me"),
        me["name"] in (await visitor.open(f"/class/{school.code}/")).text,
    ) == ("unauthenticated", True)

    rigging.sql("UPDATE lessons_lesson SET code_expires_at = code_expires_at - interval '10 minutes'")
    assert (await visitor.open(f"/join/{school.code}/")).status == 404


async def test_dealing_to_nobody_says_so_and_the_next_deal_works(school):
    await school.begin_lesson()

    assert "No children are here yet." in (await school.lesson("deal", deals_seen=0)).text
    pupil = await school.pupil()
    await school.lesson("deal", deals_seen=0)

    assert (await pupil.open("/lesson/")).path.startswith("/matches/")


async def test_a_dealt_table_begins_when_its_last_player_has_their_cards(lesson_of):
    school, (first, last) = await lesson_of(2)
    await school.lesson("deal", deals_seen=0)

    waiting = await view_of(first)
    await view_of(last)

    assert (waiting["legal"], waiting["deadline_in_ms"], len(waiting["hand"])) == ([], None, 5)
    assert 0 < waiting["begins_in_ms"] <= 20_000
    assert (await view_of(first))["begins_in_ms"] is None


async def test_a_deal_that_fails_at_its_last_step_leaves_no_table_and_can_be_dealt_again(lesson_of, rigging):
    school, pupils = await lesson_of(5)
    rigging.sql(
        "CREATE OR REPLACE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE disk_full; END$$;"
        " CREATE TRIGGER fail BEFORE UPDATE ON events_event FOR EACH ROW EXECUTE FUNCTION fail()"
    )
    failed = await school.lesson("deal", deals_seen=0)
    rigging.sql("DROP TRIGGER fail ON events_event")

    assert failed.status == 503
    assert rigging.sql("SELECT id FROM matches_match WHERE group_id = %s", school.id) == []
    await school.lesson("deal", deals_seen=0)
    assert len({(await view_of(pupil))["id"] for pupil in pupils}) == 2


@pytest.mark.parametrize("arrived", [0, 1])
async def test_nobody_wins_at_a_table_that_was_finished_before_all_its_players_came(lesson_of, arrived):
    school, pupils = await lesson_of(2)
    await school.lesson("deal", deals_seen=0)
    for pupil in pupils[:arrived]:
        await view_of(pupil)

    await school.lesson("finish")

    view = await view_of(pupils[0])
    assert (view["status"], view["winner"]) == ("abandoned", None)


async def test_carry_on_reaches_the_own_table_of_a_child_who_has_left_the_lesson(lesson_of):
    school, (pupil,) = await lesson_of(1)
    match = f"/matches/{await pupil.play_now()}"
    await school.lesson("pause")
    await school.lesson("release", child=pupil.id)

    await school.lesson("resume")

    assert not (await school.teacher.api(match))["paused"]


async def test_turn_away_on_an_old_board_does_not_put_out_a_child_who_has_come_in(lesson_of):
    school, _pupils = await lesson_of(1, absent=1)
    await school.lesson("deal", deals_seen=0)
    child = await school.tap_a_name()
    old_board = await school.board()
    await school.lesson("let-in", child=child.id)
    await child.open("/lesson/")

    await school.teacher.send(old_board.press("Turn away"))

    assert (await child.api("/me"))["id"] == child.id


async def test_pause_and_finish_reach_the_tables_that_children_opened(lesson_of):
    school, (player, host) = await lesson_of(2)
    playing = f"/matches/{await player.play_now()}"
    waiting = f"/matches/{(await host.api('/matches', {'bots': ['easy']}))['id']}"

    assert (await school.lesson("pause")).text.count("Their own table") == 2
    assert (await player.api(playing))["paused"]
    assert [
        (await visitor.api(path, body))["error"]["message"]
        for visitor, path, body in [
            (player, f"{playing}/pause", {"paused": False}),
            (player, f"{playing}/pace", {"pace": "async"}),
            (host, f"{waiting}/start", {}),
            (host, "/matches", {}),
        ]
    ] == ["The organiser has paused every table."] * 4

    await school.lesson("resume")
    assert not (await player.api(playing))["paused"]

    await school.lesson("finish")
    assert [(await player.api(playing))["status"], (await host.api(waiting))["status"]] == [
        "finished",
        "abandoned",
    ]


async def test_a_match_over_days_from_before_the_lesson_is_left_alone(school):
    child = await school.child()
    match = f"/matches/{(await child.api('/matches', {'bots': ['easy'], 'pace': 'async'}))['id']}"
    await child.api(f"{match}/start", {})
    await school.begin_lesson()
    pupil = await school.child()

    await school.lesson("pause")
    assert not (await pupil.api(match))["paused"]
    await school.lesson("end")
    assert (await school.teacher.api(match))["status"] == "playing"


async def test_the_end_time_stands_still_during_a_pause(lesson_of, rigging):
    school, (pupil,) = await lesson_of(1)
    await school.lesson("deal", deals_seen=0)
    match = (await view_of(pupil))["id"]
    await school.lesson("end-time", minutes=5)
    await school.lesson("pause")

    rigging.sql(
        "UPDATE events_event SET paused_at = paused_at - interval '1 hour', ends_at = ends_at - interval '1 hour'"
        " WHERE id = (SELECT event FROM matches_match WHERE id = %s)",
        match,
    )

    assert rigging.sql("SELECT ends_at FROM matches_match WHERE id = %s", match) == [(None,)]
    assert "Finishing in 5 minutes" in (await school.board()).text
    assert "Finishing in 5 minutes" in (await school.lesson("resume")).text
    left = "SELECT ceil(extract(epoch FROM ends_at - now()) / 60) FROM matches_match WHERE id = %s"
    assert rigging.sql(left, match) == [(5,)]


async def test_a_child_who_missed_a_deal_waits_and_is_seated_in_a_bots_place(lesson_of, rigging):
    school, (awake, absent) = await lesson_of(2)
    name = (await absent.api("/me"))["name"]
    await school.lesson("deal", deals_seen=0)
    # Being barred for a moment stands for sleeping, which would take half a minute to show.
    rigging.sql("UPDATE accounts_player SET barred_until = now() + interval '1 day' WHERE id = %s", absent.id)
    board = await school.lesson("deal", deals_seen=1)
    rigging.sql("UPDATE accounts_player SET barred_until = NULL WHERE id = %s", absent.id)

    assert (name in part(board, "latecomers"), name in part(board, "tables")) == (True, False)
    assert (await absent.open("/lesson/")).path == "/lesson/"

    await asyncio.gather(*(school.lesson("seat", child=absent.id) for _tap in range(2)))

    view = await view_of(absent)
    assert view["id"] == (await view_of(awake))["id"]
    assert [seat["bot"] for seat in view["seats"]] == [None, None, "easy"]
    assert len(view["hand"]) == view["seats"][view["you"]]["cards"] > 0


async def test_with_no_bot_playing_latecomers_share_a_new_table(lesson_of):
    school, pupils = await lesson_of(3, absent=2)
    await school.lesson("deal", deals_seen=0)

    for _ in range(2):
        pupils.append(await school.pupil())
        await school.lesson("seat", child=pupils[-1].id)

    tables = [(await view_of(pupil))["id"] for pupil in pupils]
    assert tables[0] == tables[2] != tables[3] == tables[4]


async def test_after_the_first_deal_a_tapped_name_gives_nothing_until_the_teacher_lets_it_in(lesson_of):
    school, _pupils = await lesson_of(1, absent=1)
    await school.lesson("deal", deals_seen=0)

    stranger = await school.tap_a_name()
    await school.lesson("deal", deals_seen=1)
    assert "Put your hand up" in (await stranger.open("/lesson/")).text
    assert await code_of(stranger, "/me") == "unauthenticated"
    await school.teacher.send((await school.board()).press("Turn away"))
    child = await school.tap_a_name()
    await school.teacher.send((await school.board()).press("Let in"))

    assert (await stranger.open("/lesson/")).path == "/"
    assert await code_of(stranger, "/me") == "unauthenticated"
    assert "Wait here" in (await child.open("/lesson/")).text
    assert (await child.api("/me"))["id"] == stranger.id


async def test_a_name_that_is_freed_and_tapped_again_goes_back_to_its_seat(lesson_of):
    school, (pupil,) = await lesson_of(1)
    await school.lesson("deal", deals_seen=0)
    before = await view_of(pupil)

    await school.lesson("release", child=pupil.id)
    after = await view_of(await school.pupil())

    assert (after["id"], after["you"]) == (before["id"], before["you"])


async def test_a_login_card_joins_the_lesson_and_puts_out_whoever_asked_for_that_name(lesson_of):
    school, (pupil,) = await lesson_of(1, absent=1)
    await school.lesson("deal", deals_seen=0)
    stranger, name = await school.tap_a_name(), (await pupil.api("/me"))["name"]

    child = await school.child(next(number for number, each in enumerate(school.passwords) if each != name))
    await school.lesson("deal", deals_seen=1)

    assert (await view_of(child))["id"] == (await view_of(pupil))["id"]
    assert (await stranger.open("/lesson/")).path == "/"


async def test_a_child_who_has_logged_out_in_any_way_is_not_dealt_in(lesson_of):
    school, (stays, logs_out, replaced) = await lesson_of(3)

    await logs_out.submit("/accounts/logout/")
    await replaced.log_in((await school.teacher.api("/me"))["name"])
    await school.lesson("deal", deals_seen=0)

    assert [seat["player"] for seat in (await view_of(stays))["seats"]] == [stays.id, None, None]


async def test_only_the_teachers_own_screen_shows_who_is_stuck(lesson_of, rigging):
    school, (here, _away) = await lesson_of(2)
    await school.lesson("deal", deals_seen=0)
    view = await view_of(here)

    rigging.sql("UPDATE matches_seat SET covered = true WHERE player_id = %s", here.id)
    rigging.change(view["id"], "begins_at = NULL")

    async def states():
        found = sorted(re.findall(r'class="tag">([^<]+)', part(await school.board(), "tables")))
        return found == ["Away", "Stuck?"]

    await school.lesson("own-screen", is_own=1)
    await eventually(states)
    projected = part(await school.lesson("own-screen", is_own=0), "tables")
    assert re.findall(r'class="tag">([^<]+)|is-(stuck|turn)|<span>(\d+)', projected) == [("Away", "", "")]


async def test_the_chosen_rules_and_table_size_are_dealt_and_kept_for_the_next_lesson(lesson_of):
    school, pupils = await lesson_of(4)

    await school.teacher.send((await school.board()).press("Save", table_size=2, preset="own", hand_size=7))
    await school.lesson("deal", deals_seen=0)

    views = [await view_of(pupil) for pupil in pupils]
    assert [(len(view["seats"]), view["rules"]) for view in views] == [(2, {"hand_size": 7})] * 4
    await school.lesson("end")
    await school.begin_lesson()
    sent = dict((await school.board()).press("Save")[1])
    assert (sent["table_size"], sent["preset"], sent["hand_size"]) == ("2", "own", "7")


async def test_two_children_are_kept_apart_at_every_table_until_the_teacher_lifts_it(lesson_of):
    school, (one, other) = await lesson_of(2)
    path = f"{school.path}apart/"
    assert "Choose two different" in (await school.teacher.submit(path, first=one.id, second=one.id)).text

    page = await school.teacher.submit(path, first=other.id, second=one.id)
    await school.lesson("deal", deals_seen=0)

    assert (await view_of(one))["id"] != (await view_of(other))["id"]
    own = await one.api("/matches", {})
    assert await code_of(other, "/join", {"code": own["code"]}) == "forbidden"
    exported = json.loads((await school.teacher.open(f"{school.path}children/{one.id}/data/")).text)
    assert (exported["kept_apart_from"], len(exported["lessons"])) == ([(await other.api("/me"))["name"]], 1)
    name = (await one.api("/me"))["name"]
    await one.log_in(name, school.passwords[name])
    assert json.loads((await one.open("/me/data/")).text)["kept_apart_from"] == []
    await school.teacher.send(page.press("Let them meet again"))
    assert await code_of(other, "/join", {"code": own["code"]}) is None


async def test_a_result_leads_on_to_the_next_deal_with_no_scripts_and_after_back(lesson_of):
    school, (child,) = await lesson_of(1)
    await school.lesson("deal", deals_seen=0)
    first = await go_to_the_table(child)
    await school.lesson("finish")
    assert 'content="5; url=/lesson/"' in (await child.open(first)).text

    await school.lesson("deal", deals_seen=1)

    second = await child.follow(await child.open(first), "Go to your table")
    assert (second.path != first, 'id="table"' in second.text) == (True, True)
