import re

import pytest

from tests.support.client import eventually, new_name
from tests.support.school import School, code_of


@pytest.fixture
async def admin(new_visitor, administrator):
    visitor = await new_visitor()
    await visitor.log_in(administrator)
    return visitor


async def sanction(admin, visitor, kind, **asked):
    player = (await visitor.api("/me"))["id"]
    return await admin.submit(
        f"/admin/accounts/player/{player}/sanction/", **{"kind": kind, "reason": "unkind", **asked}
    )


async def test_an_appeal_keeps_its_lines_and_its_answer_comes_even_after_the_warning_was_read(
    admin, visitor, new_visitor
):
    await visitor.sign_up()
    await sanction(admin, visitor, "warn")
    number = re.search(r'name="sanction" value="(\d+)"', (await visitor.open("/")).text)[1]

    assert "x" * 501 in (await visitor.submit("/standing/", sanction=number, text="x" * 501)).text
    await visitor.submit("/standing/", sanction=number, text="four\r\n" * 99 + "lines")
    assert "A message for you" not in (await visitor.submit("/standing/read/")).text
    assert "four<br>lines" in (await admin.open(f"/admin/moderation/sanction/{number}/change/")).text
    await (other := await new_visitor()).sign_up()
    await admin.submit(f"/admin/accounts/player/{(await other.api('/me'))['id']}/appoint/")
    await other.submit(f"/admin/moderation/sanction/{number}/turn-down-appeal/", note="It was so")

    assert "has read your appeal, and this stays" in (await visitor.open("/rules/")).text


async def test_an_administrator_cannot_shut_herself_out_nor_ban_without_a_reason(admin, visitor):
    await visitor.sign_up()
    me = await admin.api("/me")

    assert "not do that to yourself" in (await sanction(admin, admin, "ban")).text
    await admin.submit(f"/admin/accounts/player/{me['id']}/change/", name=me["name"], avatar="pig")
    page = await sanction(admin, visitor, "ban", reason="")

    assert re.search(r'name="reason" required><option value="">', page.text)
    assert (await code_of(visitor, "/me"), (await admin.open("/owner/")).status) == (None, 200)


async def test_a_groups_adult_sees_a_ban_which_a_command_then_lifts(admin, new_visitor, server):
    school = await School.founded(new_visitor, 1)
    child = await school.child()
    me = await child.api("/me")

    await sanction(admin, child, "ban", note="Three times")

    assert "Cannot play" in (await school.teacher.open(school.path)).text
    assert "Three times" in (await school.teacher.open(f"{school.path}children/{me['id']}/")).text
    assert server.command("unban", me["name"]).stdout == f"{me['name']} can play again.\n"
    assert await code_of(child, "/me") is None


async def test_a_player_is_told_of_being_removed_by_a_host_or_a_moderator(admin, anyone, visitor):
    await visitor.sign_up()
    match, (host,) = await anyone.table(1, start=False, seats=2)

    await visitor.api("/join", {"code": (await host.view(match))["code"]})
    await host.ask("DELETE", f"/matches/{match}/seats/1")
    assert "taken off this table" in (await visitor.open(f"/matches/{match}/")).text

    await visitor.api("/join", {"code": (await host.view(match))["code"]})
    await host.post(f"/matches/{match}/start")
    player = (await visitor.api("/me"))["id"]
    await admin.submit(f"/admin/matches/match/{match}/remove-player/", player=player, note="For the log")
    page = await visitor.open("/rules/")
    assert ("took you out of a match" in page.text, "For the log" in page.text) == (True, False)


async def test_a_win_by_the_bot_in_a_leavers_seat_is_told_alike_everywhere(anyone, visitor, rigging):
    await visitor.sign_up(name := new_name())
    match, (host,) = await anyone.table(1, start=False, seats=2, bot_delay_ms=0)
    await visitor.api("/join", {"code": (await host.view(match))["code"]})
    await rigging.deal(match, "red", ["red blue", "red"])
    await host.view(match, "?after=1")
    await visitor.api(f"/matches/{match}/leave", {})
    await host.act(match, 0, {"type": "play", "card": "red"})

    async def is_counted():
        return rigging.sql("SELECT 1 FROM matches_match WHERE id = %s AND counted", match)

    await eventually(is_counted)

    for path in (f"/matches/{match}/", "/matches/"):
        assert f"A bot won in {name}'s place" in (await visitor.open(path)).words
    [listed] = (await visitor.api("/matches?result=unfinished"))["items"]
    profile = await visitor.api(f"/players/{name}")
    assert (listed["won_by_stand_in"], profile["wins"], profile["matches"]) == (True, 0, 0)


async def test_stopping_new_matches_stops_quick_play_and_says_why(admin, new_visitor):
    waiting, late = await new_visitor(), await new_visitor()
    await late.sign_up()
    table = await waiting.find_players()
    own = await late.with_friends()
    settings = (await admin.open("/admin/accounts/sitesettings/")).path
    usual = dict.fromkeys(["signups_open", "guests_open", "lobby_open"], "on")

    await admin.submit(settings, **usual)
    pages = [
        await waiting.open(table.path),
        await late.send(own.press("Find players")),
    ]
    await admin.submit(settings, new_matches_open="on", **usual)

    assert ["no new matches can start" in each.text for each in pages] == [True, True]
