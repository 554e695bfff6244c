import asyncio
import re
import time

import psycopg
import pytest
from allauth.mfa.totp.internal.auth import format_hotp_value, hotp_value

from tests.support.client import eventually, new_name
from tests.support.forms import PASSWORD, Visitor
from tests.support.inboxes import PushService
from tests.support.school import School, code_of
from tests.support.server import Server

RED = {"type": "play", "card": "red"}


@pytest.fixture
async def admin(new_visitor, administrator):
    visitor = await new_visitor()
    await visitor.log_in(administrator)
    return visitor


@pytest.fixture
def new_moderator(new_visitor, admin):
    async def appoint():
        visitor = await new_visitor()
        await visitor.sign_up()
        await act_on(admin, (await visitor.api("/me"))["id"], "appoint")
        return visitor

    return appoint


@pytest.fixture
async def moderator(new_moderator):
    return await new_moderator()


def act_on(staff, player, deed="sanction", **asked):
    return staff.submit(f"/admin/accounts/player/{player}/{deed}/", **{"reason": "unkind", **asked})


async def test_repeats_merge_and_only_one_of_two_moderators_resolves_a_report(
    new_moderator, anyone, visitor, rigging
):
    match, (offender, other) = await anyone.table(2, visibility="public")
    await visitor.sign_up()
    await offender.post(f"/matches/{match}/phrases", {"phrase": "laugh"})
    body = {"player": offender.id, "reason": "unkind", "match": match}
    [report] = {
        each["id"]
        for each in await asyncio.gather(
            other.post("/reports", body), other.post("/reports", body), visitor.api("/reports", body)
        )
    }
    moderators = [await new_moderator() for _ in range(2)]
    assert (
        f"{offender.name}: A laugh"
        in (await moderators[0].open(f"/admin/moderation/report/{report}/change/")).words
    )

    pages = await asyncio.gather(
        *(each.submit(f"/admin/moderation/report/{report}/resolve/", kind="mute") for each in moderators)
    )

    assert sorted("just dealt with" in page.text for page in pages) == [False, True]
    assert rigging.sql("SELECT kind FROM moderation_sanction WHERE player_id = %s", offender.id) == [
        ("mute",)
    ]
    assert (await offender.ask("POST", f"/matches/{match}/phrases", {"phrase": "laugh"})).refusal == (
        403,
        "forbidden",
    )
    assert "has dealt with your report" not in (await visitor.open("/matches/")).text
    assert "has dealt with your report" in (await visitor.open("/rules/")).text


async def test_reports_need_a_real_player_and_a_match_that_the_reporter_can_see(anyone):
    match, (host, friend) = await anyone.table(2)
    stranger = await anyone.guest()

    for caller, player, status in [
        (stranger, host.id, 404),
        (host, host.id, 400),
        (host, stranger.id, 400),
        (host, 10**30, 404),
    ]:
        assert (
            await caller.ask("POST", "/reports", {"player": player, "reason": "name", "match": match})
        ).status == status
    assert (await stranger.ask("POST", "/reports", {"player": friend.id, "reason": "name"})).status == 201


@pytest.mark.slow
async def test_a_ban_from_the_shell_reaches_sockets_polls_and_tokens_in_every_process(
    anyone, server, tmp_path
):
    match, (offender, other, _) = await anyone.table(3, turn_seconds=None)
    with Server(tmp_path, **server.variables) as second:
        elsewhere = type(anyone)(anyone.http, second.url)
        elsewhere.headers = offender.headers
        async with offender.socket(match) as here, elsewhere.socket(match) as there:
            poll = asyncio.create_task(offender.ask("GET", f"/matches/{match}?wait=999"))

            banning = await asyncio.to_thread(
                server.command, "ban", offender.name.upper(), "--reason", "Said so"
            )

            assert banning.returncode == 0
            assert [(await socket.until("closed"))["code"] for socket in (here, there)] == [4403, 4403]
            assert (await poll).refusal == (403, "banned")

    async def a_bot_has_the_seat():
        return (await other.view(match))["seats"][0]["bot"]

    await eventually(a_bot_has_the_seat)
    assert "Nobody is called" in server.command("ban", "No Such Kid", "--reason", "x").stderr


async def test_a_banned_browser_cannot_come_back_but_its_classmates_play_on(moderator, new_visitor):
    offender, classmate = await new_visitor(), await new_visitor()
    await offender.play_now()
    school = await School.founded(new_visitor, 1)
    child = await school.child()
    for visitor in (offender, child):
        await act_on(moderator, (await visitor.api("/me"))["id"], kind="ban")
        assert await code_of(visitor, "/me") == "banned"
        await visitor.submit("/accounts/logout/")

    assert [(await each.submit("/", name=new_name())).status for each in (offender, classmate, child)] == [
        403,
        200,
        200,
    ]
    assert (await offender.sign_up()).status == 403


async def test_a_suspension_is_explained_in_the_players_language_appealed_once_and_lifted(
    moderator, new_visitor
):
    player = await new_visitor(**{"Accept-Language": "hy"})
    await player.sign_up()
    await act_on(
        moderator, (await player.api("/me"))["id"], kind="suspend", reason="cheating", until="2100-01-02"
    )

    page = await player.open("/new/")
    assert (page.status, "Խարդախություն" in page.text, "02.01.2100" in page.text) == (403, True, True)
    sanction = re.search(r'name="sanction" value="(\d+)"', page.text)[1]
    assert [
        (await player.submit("/standing/", sanction=sanction, text="<b>Not me</b>")).status for _ in range(2)
    ] == [403, 409]
    assert "&lt;b&gt;Not me" in (await moderator.open(f"/admin/moderation/sanction/{sanction}/change/")).text

    await moderator.submit(f"/admin/moderation/sanction/{sanction}/lift/", note="A mistake")
    assert await code_of(player, "/me") is None
    pages = [await player.open("/new/"), await player.submit("/standing/read/")]
    assert ["չեղարկել է այս որոշումը" in each.text for each in pages] == [True, False]


async def test_a_forced_name_leaves_the_records_and_cannot_be_taken_again(moderator, new_visitor, anyone):
    player, elsewhere, name = await new_visitor(), await new_visitor(), new_name()
    await player.sign_up(name)
    match = await player.play_now()
    await player.api(f"/matches/{match}/leave", {})

    await act_on(moderator, (await player.api("/me"))["id"], kind="rename", reason="name")

    async def is_gone():
        return name not in str(await player.api(f"/matches/{match}/record"))

    await eventually(is_gone)
    assert (await anyone.ask("POST", "/guests", {"name": name})).status == 400
    await elsewhere.log_in(name)
    assert "not allowed" in (await elsewhere.submit("/standing/read/", name=name)).text
    await elsewhere.submit("/standing/read/", name=(chosen := new_name()))
    assert (await player.api("/me"))["name"] == chosen


async def test_a_groups_adult_deals_with_its_children_and_nobody_else(new_visitor):
    school, other = await School.founded(new_visitor), await School.founded(new_visitor, 1)
    child, classmate = await school.child(0), await school.child(1)
    report = await classmate.api("/reports", {"player": (await child.api("/me"))["id"], "reason": "stalling"})

    await other.teacher.submit("/inbox/reports/resolve/", report=report["id"], kind="dismiss")
    await school.teacher.submit("/inbox/reports/resolve/", report=report["id"], kind="ban")
    assert await code_of(child, "/me") is None
    await school.teacher.submit("/inbox/reports/resolve/", report=report["id"], kind="warn")

    warning = (await child.open("/")).text
    assert ("This is a warning" in warning, (await classmate.api("/me"))["name"] in warning) == (True, False)


async def test_removing_aborting_and_voiding(moderator, new_visitor, anyone, rigging):
    match, (host, *_) = await anyone.table(3)
    await moderator.submit(f"/admin/matches/match/{match}/remove-player/", player=host.id, note="Stalling")
    assert (await host.view(match))["you"] is None
    await moderator.submit(f"/admin/matches/match/{match}/abort/", note="Stuck")
    assert (await host.view(match))["status"] == "abandoned"

    winner, loser, name = await new_visitor(), await new_visitor(), new_name()
    await asyncio.gather(winner.sign_up(name), loser.sign_up())
    rated = await winner.api("/matches", {"rated": True})
    await loser.api("/join", {"code": rated["code"]})
    await rigging.deal(rated["id"], "red", ["red", "green"])
    await winner.api(f"/matches/{rated['id']}/actions", {"id": "a", "version": 1, "action": RED})
    await winner.api(f"/matches/{rated['id']}/actions", {"id": "a", "version": 0, "action": RED})

    async def rating():
        return (await winner.api(f"/players/{name}"))["rating"]

    await eventually(rating)
    await moderator.submit(f"/admin/matches/match/{rated['id']}/void/", note="Agreed")
    assert "this match does not count" in (await loser.open(f"/matches/{rated['id']}/")).text
    heading, row = (await winner.open("/api/v1/export?format=csv")).text.splitlines()
    assert (heading.split(",")[-1], row.split(",")[-1]) == ("void", "True")
    assert (await rating(), (await winner.api(f"/matches/{rated['id']}/record"))["void"]) == (None, True)


async def test_what_a_moderator_may_not_do(moderator, admin, visitor):
    await visitor.sign_up(email="secret@example.org")
    player, head = (await visitor.api("/me"))["id"], (await admin.api("/me"))["id"]
    page = f"/admin/accounts/player/{player}/change/"

    assert ["secret@example.org" in (await staff.open(page)).text for staff in (admin, moderator)] == [
        True,
        False,
    ]
    assert "Only an administrator" in (await act_on(moderator, player, "appoint")).text
    own = await moderator.play_now()
    assert (
        "You are part of this case"
        in (await moderator.submit(f"/admin/matches/match/{own}/abort/", note="x")).text
    )
    assert "You may not" in (await act_on(moderator, head, kind="ban")).text
    assert [
        (await moderator.submit(path, is_superuser="on")).status
        for path in (page, page.replace("change", "password"))
    ] == [403, 403]


async def test_forms_buttons_and_commands_all_go_into_a_log_that_cannot_be_changed(
    admin, anyone, rigging, visitor
):
    guest = await anyone.guest()
    await admin.submit(
        f"/admin/accounts/player/{guest.id}/change/", name=guest.name, avatar="pig", why="Asked to"
    )
    settings = (await admin.open("/admin/accounts/sitesettings/")).path
    usual = dict.fromkeys(["signups_open", "guests_open", "lobby_open"], "on")
    await admin.submit(settings, announcement="Back at <i>six</i>", why="An upgrade", **usual)
    banner, refused = (await visitor.open("/")).text, await visitor.submit("/", name=new_name())
    await admin.submit(settings, new_matches_open="on", **usual)

    assert ("Back at &lt;i&gt;six" in banner, refused.status, "no new matches" in refused.text) == (
        True,
        403,
        True,
    )
    log = "".join(
        [
            (await admin.open("/admin/moderation/logentry/", params={"q": each})).words
            for each in ("command", guest.name, "settings")
        ]
    )
    for part in (
        "Ran the command createsuperuser",
        "(shell)",
        f"Changed the account of {guest.name}",
        "Asked to",
        "Announcement: “” → “Back at &lt;i&gt;six&lt;/i&gt;”",
        "New matches can start: On → Off",
        "An upgrade",
    ):
        assert part in log
    for statement in (
        "UPDATE moderation_logentry SET why = ''",
        "DELETE FROM moderation_logentry",
        "TRUNCATE moderation_logentry",
    ):
        with pytest.raises(psycopg.Error, match="append-only"):
            rigging.sql(statement)


@pytest.mark.slow
async def test_a_public_site_needs_a_second_factor_and_sends_the_daily_notice_once(
    new_database, tmp_path, http
):
    def code(secret):
        return format_hotp_value(hotp_value(secret, int(time.time()) // 30))

    async with PushService().running() as push:
        server = Server(tmp_path, DATABASE_URL=new_database("public"), SWAPSITE_PUSH_ORIGINS=push.origin)
        server.variables["SWAPSITE_URL"] = server.url
        with server:
            server.command(
                "createsuperuser", "--noinput", "--name", "Mum", DJANGO_SUPERUSER_PASSWORD=PASSWORD
            )
            async with Visitor(server.url) as first, Visitor(server.url) as second:
                await first.log_in("Mum")
                page = await first.open("/admin/")
                secret = re.search(r'id="secret"[^>]*>([A-Z2-7]+)', page.text)[1]
                await first.submit(page.path, code=code(secret))
                assert (await first.open("/admin/")).path == "/admin/"
                await second.play_now()  # The code is asked for beside a guest too.
                assert (await second.log_in("Mum")).path == "/accounts/2fa/authenticate/"
                assert await code_of(second, "/me") == "unauthenticated"
                await second.submit("/accounts/2fa/authenticate/", code=code(secret))
                assert (await second.open("/admin/")).path == "/admin/"

                browser = push.new_browser()
                await first.api("/push", browser.subscription)
                await first.submit(
                    "/notices/", quiet_from=0, quiet_until=0, time_zone="UTC", wants_digest="on"
                )
                guest = await second.api("/guests", {"name": new_name()})
                await first.api("/reports", {"player": guest["player"]["id"], "reason": "name"})
            for _ in range(2):
                server.stop()
                server.start()
                await eventually(lambda: asyncio.sleep(0.5, browser.notices))

    assert [notice["body"] for notice in browser.notices] == ["1 thing waits in your inbox"]


async def test_an_empty_appeal_is_not_kept_and_a_real_one_can_be_turned_down(
    visitor, moderator, admin, rigging
):
    await visitor.sign_up()
    me = (await visitor.api("/me"))["id"]
    await act_on(moderator, me, kind="suspend")
    sanction = re.search(r'name="sanction" value="(\d+)"', (await visitor.open("/")).text)[1]

    def stored():
        return rigging.sql(
            "SELECT appeal, appeal_is_open, lifted_at FROM moderation_sanction WHERE player_id = %s", me
        )

    assert "This field is required" in (await visitor.submit("/standing/", sanction=sanction, text=" ")).text
    assert stored() == [("", False, None)]
    await visitor.submit("/standing/", sanction=sanction, text="Not me")
    await admin.submit(f"/admin/moderation/sanction/{sanction}/turn-down-appeal/", note="It was")

    assert stored() == [("Not me", False, None)]


async def test_a_sanction_is_not_shown_for_an_address_that_does_not_exist(visitor, moderator):
    await visitor.sign_up()
    await act_on(moderator, (await visitor.api("/me"))["id"], kind="ban")

    assert [(await visitor.open(path)).status for path in ("/", "/robots.txt", "/privacy")] == [403, 404, 200]


async def test_an_open_report_outlives_its_subject_until_it_is_decided(moderator, visitor, anyone, rigging):
    await visitor.sign_up(name := new_name())
    reporter, match = await anyone.guest(), await visitor.api("/matches", {})
    await reporter.post("/join", {"code": match["code"]})
    await rigging.finish(match["id"], visitor, 2)
    await visitor.api(f"/matches/{match['id']}/phrases", {"phrase": "oops"})
    complaint = {"player": (await visitor.api("/me"))["id"], "reason": "unkind", "match": match["id"]}
    path = f"/admin/moderation/report/{(await reporter.post('/reports', complaint))['id']}/"

    await visitor.submit("/me/delete/")

    assert name in (await moderator.open("/admin/moderation/report/")).text
    page = await moderator.open(f"{path}change/")
    assert f"{name}: Oops" in page.words
    assert "can only be closed" in (await moderator.submit(f"{path}resolve/", kind="ban")).text
    await moderator.send(page.press("Close the report"))
    assert name not in (await moderator.open(f"{path}change/")).text
