"""Notices, from a real server to a local mail server and a local push endpoint."""

import asyncio
import re
from contextlib import AsyncExitStack
from datetime import UTC, datetime

import pytest
from aiohttp import web

from tests.support.client import Caller, eventually, new_name
from tests.support.devices import current, tap_face
from tests.support.forms import PASSWORD
from tests.support.inboxes import Mailbox, PushService
from tests.support.server import Server

pytestmark = pytest.mark.slow

HANDS = ["red red red-switch blue", "red red red-switch green"]
RED = {"type": "play", "card": "red"}
NO_QUIET_HOURS = {"quiet_from": 0, "quiet_until": 0, "time_zone": "UTC"}


@pytest.fixture(scope="module")
def mailbox():
    with Mailbox() as running:
        yield running


@pytest.fixture(scope="module")
async def push_service():
    async with PushService().running() as running:
        yield running


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory, mailbox, push_service):
    server = Server(
        tmp_path_factory.mktemp("site"),
        DATABASE_URL=new_database("notices"),
        SWAPSITE_EMAIL_URL=f"smtp://127.0.0.1:{mailbox.port}",
        SWAPSITE_RATE_LIMITS="off",
        SWAPSITE_PUSH_ORIGINS=push_service.origin,
    )
    server.variables["SWAPSITE_URL"] = server.url
    with server:
        yield server


@pytest.fixture
async def browser(visitor, push_service):
    """The visitor has an account and no quiet hours, and gets pushes here."""
    await visitor.sign_up()
    await visitor.submit("/notices/", **NO_QUIET_HOURS)
    pushed = push_service.new_browser()
    assert await visitor.api("/push", pushed.subscription) == {}
    return pushed


@pytest.fixture
def their_turn(anyone, rigging, visitor):
    """Seats the visitor without making them present, then passes them the turn."""

    async def pass_the_turn(before=None, hands=HANDS, **options):
        match, (host, _) = await anyone.table(2, start=False, pace="async", **options)
        me = (await visitor.api("/me"))["id"]
        rigging.sql("UPDATE matches_seat SET player_id = %s WHERE match_id = %s AND number = 1", me, match)
        await rigging.deal(match, "red", hands)
        await host.view(match, "?after=1")
        if before:
            await before(match)
        assert (await host.act(match, 0, RED)).status == 200
        return match, host

    return pass_the_turn


@pytest.fixture
def outbox(rigging):
    return lambda match: rigging.sql(
        "SELECT kind, due_at FROM notices_notice WHERE about ->> 'match' = %s ORDER BY kind DESC", match
    )


def title_of(notice):
    """Without the name of its player."""
    return notice["title"].partition(": ")[2]


async def until(condition):
    async def check():
        return condition()

    return await eventually(check)


async def test_a_push_that_fails_is_retried_and_arrives_once(browser, their_turn, outbox):
    browser.answers = [web.Response(status=503)]

    match, host = await their_turn()

    await until(lambda: len(outbox(match)) == 1)
    [notice] = browser.notices
    assert notice["path"].startswith(f"/matches/{match}/?for=")
    assert (host.name in notice["body"], browser.attempts) == (True, 2)
    assert (len(browser.headers["Topic"]), browser.headers["Authorization"][:8]) == (32, "vapid t=")
    assert 64_000 < int(browser.headers["TTL"]) <= 64_800  # Until the reminder takes its place.
    token = browser.headers["Authorization"]
    await their_turn()
    await until(lambda: len(browser.notices) == 2)
    assert (browser.headers["Authorization"], browser.headers["Urgency"]) == (token, "high")


async def test_a_refusal_is_logged_with_its_status_and_not_retried(browser, their_turn, outbox, server):
    browser.answers = [web.Response(status=403)]

    match, _host = await their_turn()

    await until(lambda: len(outbox(match)) == 1)
    assert (browser.attempts, "by push: Refused 403" in server.output) == (1, True)


async def test_a_busy_push_service_is_left_alone_for_as_long_as_it_asks(browser, their_turn, outbox):
    browser.answers = [web.Response(status=429, headers={"Retry-After": "600"})]

    match, _host = await their_turn()

    await until(lambda: 500 < (outbox(match)[0][1] - datetime.now(UTC)).total_seconds() <= 600)


async def test_a_browser_replaces_its_subscription_by_the_old_ones_secret(
    browser, push_service, anyone, their_turn
):
    new = push_service.new_browser()
    guessed = browser.subscription | {"keys": new.subscription["keys"]}

    refused = await anyone.ask("POST", "/push/replacement", new.subscription | {"old": guessed})
    await anyone.post("/push/replacement", new.subscription | {"old": browser.subscription})
    await their_turn()

    await until(lambda: new.notices)
    assert (refused.status, browser.attempts) == (404, 0)


async def test_the_owner_tests_mail_and_push_and_sees_how_it_went(
    visitor, administrator, rigging, mailbox, push_service
):
    await visitor.log_in(administrator)
    rigging.sql(
        "INSERT INTO mfa_authenticator (user_id, type, data, created_at) VALUES (%s, 'totp', '{}', now())",
        (await visitor.api("/me"))["id"],
    )
    pushed = push_service.new_browser()
    await visitor.api("/push", pushed.subscription)
    pushed.answers = [web.Response(status=403)]

    pages = [await visitor.submit("/owner/test-push/") for _twice in range(2)]
    await visitor.submit("/owner/test-mail/", to="owner@example.org")

    assert ["notices do not get through" in each.text for each in pages] == [True, False]
    assert pushed.notices[0]["body"] == "It works!"
    await until(lambda: mailbox.to("owner@example.org"))

    async def says_so():
        return "Email last got through" in (await visitor.open("/owner/")).text

    await eventually(says_so)


async def test_one_reminder_comes_before_the_turn_runs_out(browser, their_turn, outbox):
    match, _ = await their_turn(turn_seconds=8)

    await until(lambda: not outbox(match))

    assert [title_of(notice) for notice in browser.notices] == [
        "Your turn in SWAP!",
        "Your turn in SWAP! is nearly over",
    ]


async def test_none_is_sent_to_someone_watching_or_after_they_have_played(
    browser, their_turn, outbox, visitor, rigging
):
    match, _ = await their_turn(before=lambda match: visitor.api(f"/matches/{match}"))

    await until(lambda: 0 < (outbox(match)[0][1] - datetime.now(UTC)).total_seconds() <= 5)
    await visitor.api(f"/matches/{match}/actions", {"id": "a", "version": 1, "action": RED})
    rigging.sql("UPDATE notices_notice SET due_at = now() WHERE about ->> 'match' = %s", match)

    await until(lambda: not outbox(match))
    assert browser.attempts == 0


async def test_quiet_hours_hold_a_notice_until_they_end_or_change(browser, their_turn, outbox, visitor):
    hour = (datetime.now(UTC).hour + 4) % 24
    await visitor.submit("/notices/", quiet_from=hour, quiet_until=(hour + 2) % 24, time_zone="Asia/Yerevan")

    match, _ = await their_turn()

    await until(lambda: outbox(match)[0][1].minute == outbox(match)[0][1].microsecond == 0)
    held_until = outbox(match)[0][1].astimezone(UTC)
    assert (held_until.hour, held_until.minute, browser.attempts) == ((hour - 2) % 24, 0, 0)

    await visitor.submit("/notices/", **NO_QUIET_HOURS)
    await until(lambda: browser.notices)


async def test_a_stuck_push_service_delays_no_move_and_a_second_process_does_not_send_it_too(
    browser, their_turn, outbox, server, anyone, tmp_path
):
    browser.delay = asyncio.Event()
    with Server(tmp_path, **server.variables):
        match, host = await their_turn()
        await until(lambda: browser.attempts)

        assert (await host.post(f"/matches/{match}/seats/0", {"head_start_ms": 100}))["version"] == 1
        await asyncio.sleep(2.5)  # Each process looks once a second.
        browser.delay.set()
        await until(lambda: len(outbox(match)) == 1)

    assert browser.attempts == 1


async def test_a_redirect_is_not_followed_and_a_gone_endpoint_is_forgotten(
    browser, their_turn, push_service, rigging
):
    elsewhere = push_service.new_browser()
    redirect = web.Response(status=307, headers={"Location": elsewhere.subscription["endpoint"]})
    browser.answers = [redirect, web.Response(status=410)]

    await their_turn()

    query = "SELECT 1 FROM notices_channel WHERE endpoint = %s"
    await until(lambda: not rigging.sql(query, browser.subscription["endpoint"]))
    assert (browser.attempts, elsewhere.attempts) == (2, 0)


async def test_only_known_push_services_and_real_keys_are_taken(browser, visitor, server):
    bad_keys = {"keys": {"p256dh": "AAAA", "auth": "AAAA"}}
    # Each is refused on sight, and this player sits at no table, so nothing is ever sent to them.
    for change in (
        {"endpoint": f"{server.url}/"},
        {"endpoint": "https://fcm.googleapis.com.invalid/"},
        bad_keys,
    ):
        error = (await visitor.api("/push", browser.subscription | change))["error"]
        assert (error["code"], error["message"].split(":")[0]) == ("invalid", next(iter(change)))


async def test_mail_needs_a_confirmed_address_is_retried_and_stops_with_one_click(
    visitor, new_visitor, their_turn, mailbox, outbox
):
    name, address = new_name(), "parent@example.org"
    await visitor.sign_up(name, email=address)
    await visitor.submit("/notices/", by_email="on", **NO_QUIET_HOURS)
    assert outbox((await their_turn())[0]) == []

    [confirmation] = await until(lambda: mailbox.to(address))
    await visitor.submit(re.search(r"/accounts/confirm-email/\S+/", confirmation.get_content())[0])
    await visitor.submit("/notices/", by_email="on", **NO_QUIET_HOURS)
    mailbox.failures_left = 1
    match, _ = await their_turn()
    await until(lambda: len(outbox(match)) == 1)
    _, notice = mailbox.to(address)
    assert (f"/matches/{match}/" in notice.get_content(), name in notice.get_content()) == (True, True)
    assert notice["List-Unsubscribe"] is None  # This site has no HTTPS.

    mail_program, stop = await new_visitor(), re.search(r"/notices/stop/\S+", notice.get_content())[0]
    await mail_program.open(stop)
    assert (await mail_program.open(stop.replace(":", "0:"), "POST")).status == 404
    assert len(outbox((await their_turn())[0])) == 2
    await mail_program.open(stop, "POST", data={"List-Unsubscribe": "One-Click"})
    assert outbox((await their_turn())[0]) == []


async def test_a_password_is_reset_by_email_and_unknown_addresses_get_nothing(visitor, new_visitor, mailbox):
    name, address, elsewhere = new_name(), "forgetful@example.org", await new_visitor()
    await visitor.sign_up(name, email=address)

    for email in ("nobody@example.org", address):
        await elsewhere.submit("/accounts/password/reset/", email=email)
    await until(lambda: len(mailbox.to(address)) == 2)
    form = await elsewhere.open(
        re.search(r"/accounts/password/reset/key/\S+/", mailbox.to(address)[-1].get_content())[0]
    )
    await elsewhere.submit(form.path, password1="a brand new one", password2="a brand new one")

    assert mailbox.to("nobody@example.org") == []
    assert (await visitor.api("/me"))["error"]["code"] == "unauthenticated"
    assert (await elsewhere.log_in(name, "a brand new one")).path == "/"


async def log_out(visitor, elsewhere, rigging):
    await visitor.submit("/accounts/logout/")


async def change_the_password_elsewhere(visitor, elsewhere, rigging):
    new = "a brand new one"
    await elsewhere.submit("/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)


async def recover_elsewhere(visitor, elsewhere, rigging):
    code = re.search(
        r'id="recovery-code"[^>]*>([^<]+)', (await elsewhere.submit("/me/recovery/", password=PASSWORD)).text
    )[1]
    name = (await elsewhere.api("/me"))["name"]
    await elsewhere.submit("/accounts/recover/", name=name, code=code, password="a brand new one")


async def be_taken_off_by_the_next_player(visitor, elsewhere, rigging):
    first = await current(visitor)
    await visitor.sign_up()
    await visitor.submit("/who/take-off/", player=first)


@pytest.mark.parametrize(
    "end_the_login",
    [
        log_out,
        change_the_password_elsewhere,
        recover_elsewhere,
        be_taken_off_by_the_next_player,
    ],
)
async def test_push_ends_with_the_login(
    browser, visitor, new_visitor, their_turn, outbox, rigging, end_the_login
):
    elsewhere = await new_visitor()
    await elsewhere.log_in((await visitor.api("/me"))["name"])

    match, _ = await their_turn(before=lambda match: end_the_login(visitor, elsewhere, rigging))

    await until(lambda: len(outbox(match)) < 2)
    assert browser.attempts == 0


async def test_push_outlasts_signing_up_and_a_new_password_on_that_device(visitor, push_service, their_turn):
    await visitor.with_friends()
    await visitor.submit("/notices/", **NO_QUIET_HOURS)
    browser, new = push_service.new_browser(), "a brand new one"
    await visitor.api("/push", browser.subscription)

    await visitor.sign_up_as_guest()
    await visitor.submit("/accounts/password/change/", oldpassword=PASSWORD, password1=new, password2=new)
    match, _ = await their_turn()

    [notice] = await until(lambda: browser.notices)
    assert notice["path"] == f"/matches/{match}/?for={await current(visitor)}"


async def test_one_endpoint_serves_each_player_who_asked_until_their_own_logout(
    browser, visitor, their_turn, push_service, anyone, rigging
):
    mia = await visitor.api("/me")
    tom, silent = [await visitor.api("/device/players", {"name": new_name()}) for _ in range(2)]
    await tap_face(visitor, tom["id"])
    await visitor.submit("/notices/", **NO_QUIET_HOURS)
    await visitor.api("/push", browser.subscription)
    renewed = push_service.new_browser()
    await anyone.post("/push/replacement", renewed.subscription | {"old": browser.subscription})

    for player in (mia, tom):
        await tap_face(visitor, player["id"])
        match, _ = await their_turn(before=lambda match: tap_face(visitor, silent["id"]))
        [notice] = await until(lambda: renewed.notices)
        renewed.notices.clear()
        assert notice["title"] == f"{player['name']}: Your turn in SWAP!"
        assert notice["path"] == f"/matches/{match}/?for={player['id']}"

    await visitor.submit("/who/take-off/", player=mia["id"])
    using = "SELECT player_id FROM notices_channel WHERE endpoint = %s"
    assert rigging.sql(using, renewed.subscription["endpoint"]) == [(tom["id"],)]


async def test_a_browser_that_lost_its_cookies_gets_no_notices_of_its_former_players(
    browser, new_visitor, rigging
):
    afresh = await new_visitor()
    await afresh.sign_up()

    await afresh.api("/push", browser.subscription)

    using = "SELECT player_id FROM notices_channel WHERE endpoint = %s"
    assert rigging.sql(using, browser.subscription["endpoint"]) == [(await current(afresh),)]


@pytest.mark.parametrize("is_shown", [False, True])
async def test_a_turn_that_went_down_a_socket_brings_a_notice_unless_the_page_showed_it(
    browser, their_turn, outbox, visitor, http, is_shown
):
    headers = {"Cookie": visitor.cookie_header, "Origin": visitor.url}
    async with AsyncExitStack() as stack:
        sockets = []

        async def connect(match):
            sockets.append(
                await stack.enter_async_context(Caller(http, visitor.url).socket(match, headers=headers))
            )

        match, _ = await their_turn(before=connect)
        await asyncio.sleep(3.5)  # More than a glance.
        await sockets[0].raw.send_json({"type": "seen", "version": int(is_shown)})

    await until(lambda: len(outbox(match)) == 1)
    assert len(browser.notices) == (not is_shown)


async def test_a_player_who_is_away_at_the_end_is_told(browser, their_turn, outbox, rigging):
    match, host = await their_turn(hands=["red red-switch", "red"])

    [notice] = await until(lambda: browser.notices)

    assert title_of(notice) == "Your SWAP! match has ended"
    assert notice["path"].startswith(f"/matches/{match}/?for=")
    assert host.name in notice["body"]


async def test_a_player_who_saw_the_end_is_not_told(browser, their_turn, outbox, visitor):
    match, _ = await their_turn(hands=["red red-switch", "red"])
    assert len(outbox(match)) == 1

    await visitor.open(f"/matches/{match}/")

    await until(lambda: not outbox(match))
    assert browser.attempts == 0


async def test_no_request_waits_for_a_mail_server_that_is_down(visitor, new_visitor, mailbox):
    name, address, elsewhere = new_name(), "patient@example.org", await new_visitor()
    mailbox.failures_left = 10**6
    try:
        signed_up = await visitor.sign_up(name, email=address)
        resets = [
            await elsewhere.submit("/accounts/password/reset/", email=email)
            for email in ("nobody@example.org", address)
        ]
        await until(lambda: mailbox.failures_left <= 10**6 - 2)
    finally:
        mailbox.failures_left = 0

    assert (signed_up.status, (await visitor.api("/me"))["name"]) == (200, name)
    assert {(page.status, page.path) for page in resets} == {(200, "/accounts/password/reset/done/")}
    await until(lambda: len(mailbox.to(address)) == 2)


async def test_an_adult_is_told_at_once_of_someone_who_asks_to_join(browser, visitor, new_visitor):
    await visitor.submit("/groups/", name="The Owls")
    table, name = await visitor.api("/matches", {"visibility": "group"}), new_name()

    await (await new_visitor()).submit(f"/join/{table['code']}/", name=name)

    await until(lambda: browser.notices)
    [notice] = browser.notices
    assert (title_of(notice), notice["body"]) == ("Let them in?", f"{name} wants to play with The Owls.")
