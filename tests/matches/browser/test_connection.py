import asyncio

import psycopg
from playwright.async_api import expect

from tests.support.browser import at_the_table, at_version, card, open_table, take_a_seat
from tests.support.client import eventually, react

HANDS = ["red red red red-slap blue", "red red red green", "red red red purple"]
RED = {"type": "play", "card": "red"}


async def test_with_sockets_blocked_the_page_polls_slaps_and_returns_when_it_can(new_page, seat_with, proxy):
    proxy.blocks_sockets = True
    page = await new_page(base_url=proxy.url)
    match, (giver, rival) = await seat_with(page, "red", HANDS, link="polling")

    await giver.act(match, 0, {"type": "play", "card": "red-slap"})
    await expect(page.locator("#slap")).to_be_visible()
    await react(150)
    await page.locator("#slap").tap()
    await rival.act(match, 1, {"type": "slap", "ms": 150})
    await at_version(page, 2)
    assert (await giver.view(match, "?after=1"))["moves"][0]["times"]["2"] >= 150

    proxy.blocks_sockets = False
    await expect(page.locator("#table")).to_have_attribute("data-link", "socket", timeout=30_000)
    await expect(page.locator("#log-list li")).to_have_count(2)


async def test_a_dead_line_is_noticed_and_the_unacknowledged_play_counts_once(new_page, seat_with, proxy):
    page = await new_page(base_url=proxy.url)
    match, (first,) = await seat_with(page, "red", HANDS[:2])
    await first.act(match, 0, RED)
    await at_version(page, 1)

    proxy.drops = {"down"}
    await card(page, "red").tap()
    await expect(page.locator("#connection")).to_have_text("Reconnecting…")
    await first.act(match, 2, RED)
    proxy.drops = set()
    proxy.cut()

    await at_version(page, 3)
    await expect(page.locator("#log-list li")).to_have_count(3)
    await expect(page.locator("#caption")).to_contain_text("played Red")
    assert (await first.view(match))["version"] == 3


async def test_a_play_that_never_left_is_sent_again(new_page, seat_with, proxy):
    page = await new_page(base_url=proxy.url)
    match, (first,) = await seat_with(page, "red", HANDS[:2])
    await first.act(match, 0, RED)
    await at_version(page, 1)

    proxy.drops = {"up"}
    await card(page, "red").tap()
    await proxy.has_dropped.wait()
    proxy.drops = set()

    await at_version(page, 2)


async def test_coming_back_online_catches_up_with_no_reload_and_ends_the_cover(
    new_page, seat_with, proxy, rigging
):
    page = await new_page(base_url=proxy.url)
    match, (first,) = await seat_with(page, "red", HANDS[:2], turn_seconds=None)
    await page.evaluate("window.neverReloaded = true")
    proxy.drops = {"up", "down"}
    await page.context.set_offline(True)
    rigging.change(match, "live_turn_seconds = 5, waiting_since = now()")  # Only now: loading may be slow.
    await first.act(match, 0, RED)

    async def is_covered():
        return (await first.view(match))["seats"][1]["covered"]

    await eventually(is_covered)
    rigging.change(match, "live_turn_seconds = NULL")
    proxy.drops = set()
    await page.context.set_offline(False)

    await at_version(page, 2)
    await expect(page.locator("#prompt")).to_contain_text("'s turn")
    assert (await is_covered(), await page.evaluate("window.neverReloaded")) == (False, True)


async def test_an_idle_page_leaves_its_cover_alone_until_im_back_is_pressed(new_page, seat_with, rigging):
    page = await new_page()
    match, (first,) = await seat_with(page, "red", [HANDS[0], "green green"], draw="red", turn_seconds=None)
    rigging.change(match, "live_turn_seconds = 5, waiting_since = now()")  # Only now: loading may be slow.
    await first.act(match, 0, RED)

    await at_version(page, 3)
    view = await first.view(match, "?after=1")
    assert [move.get("cover") for move in view["moves"]] == [True, True]
    await page.get_by_role("button", name="I'm back").tap()

    await expect(page.get_by_role("button", name="I'm back")).to_be_hidden()
    assert not (await first.view(match))["seats"][1]["covered"]


async def test_two_tabs_stay_current_and_a_double_tap_plays_one_card(new_page, seat_with):
    page = await new_page()
    match, (first,) = await seat_with(page, "red", HANDS[:2])
    other_tab = await page.context.new_page()
    await other_tab.goto(page.url)
    await first.act(match, 0, RED)
    await at_version(other_tab, 1)

    await card(other_tab, "red").evaluate("(button) => { button.click(); button.click(); }")
    await at_version(page, 2)
    await first.act(match, 2, RED)
    await at_version(page, 3)
    await card(page, "red").tap()

    await at_version(other_tab, 4)
    assert (await first.view(match))["seats"][1]["cards"] == 2


async def test_the_host_changes_when_their_last_tab_closes_before_or_after_the_deal(new_page):
    async def table(deal):
        host, friend = await new_page(), await new_page()
        match, invite = await open_table(host)
        await take_a_seat(friend, invite)
        if deal:
            await host.get_by_role("button", name="Deal the cards").click()
            await at_the_table(host)
        spare_tab = await host.context.new_page()
        await spare_tab.goto(host.url)
        await host.close()

        async def view():
            return await (await friend.request.get(f"/api/v1/matches/{match}")).json()

        async def friend_hosts():
            return (await view())["host"] == 1

        await asyncio.sleep(10.5)
        assert (await view())["present"] == [0, 1]
        await spare_tab.close()
        await eventually(friend_hosts)
        control = friend.locator("#host-controls button").first if deal else friend.locator("#deal")
        await expect(control).to_be_attached()

    await asyncio.gather(table(deal=False), table(deal=True))


async def test_with_javascript_off_the_table_is_forms_that_refresh_themselves(new_page, anyone, rigging):
    page = await new_page(java_script_enabled=False)
    match, (first,) = await anyone.table(1, start=False, seats=2)
    await take_a_seat(page, f"/join/{(await first.view(match))['code']}/")
    await rigging.deal(match, "red", ["red red blue", "red"])
    await expect(page.get_by_role("heading", name="'s turn")).to_be_visible()
    await first.act(match, 0, RED)

    await page.get_by_role("button", name="Play Red").click()

    await expect(page.get_by_role("heading", name="You won!")).to_be_visible()


async def test_a_waiting_player_sees_reconnecting_while_the_database_is_away(
    new_page, seat_with, server, postgres
):
    page = await new_page()
    match, (first,) = await seat_with(page, "red", HANDS[:2])
    name = server.variables["DATABASE_URL"].rpartition("/")[2]

    with psycopg.connect(postgres, autocommit=True) as operator:
        operator.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS false")
        try:
            operator.execute(
                "SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = %s", [name]
            )
            await expect(page.locator("#connection")).to_have_text("Reconnecting…")
            assert (await first.ask("GET", "/me")).refusal == (503, "unavailable")
        finally:
            operator.execute(f"ALTER DATABASE {name} ALLOW_CONNECTIONS true")

    await expect(page.locator("#connection")).to_have_text("")
    assert (await first.act(match, 0, RED)).status == 200
    await at_version(page, 1)
    await asyncio.gather(*(first.guest() for _ in range(5)))  # A queue is no longer turned away.
