import re

import pytest
from playwright.async_api import expect

from tests.support.browser import at_the_table, card, open_table, take_a_seat
from tests.support.client import eventually, react

HANDS = ["red red red-switch blue", "red red red-switch green", "red red red-switch purple"]
RED = {"type": "play", "card": "red"}


async def test_everyone_leaves_halfway_and_the_match_goes_on_over_days_then_live_again(new_page, rigging):
    host, friend = await new_page(), await new_page()
    match, invite = await open_table(host, seats=2)
    await take_a_seat(friend, invite)
    await rigging.deal(match, "red", HANDS[:2])
    await at_the_table(friend)
    await at_the_table(host)
    for page in (host, friend):
        await page.goto("/rules/")

    async def is_deserted():
        return rigging.sql("SELECT deserted_since FROM matches_match WHERE id = %s", match)[0][0]

    async def is_async():
        return rigging.sql("SELECT pace FROM matches_match WHERE id = %s", match) == [("async",)]

    await eventually(is_deserted)
    rigging.change(match, "deserted_since = now() - interval '2 minutes'")
    await eventually(is_async)

    await host.goto("/")
    await expect(host).to_have_title(re.compile(r"^\(1\) "))
    await host.locator("#continue").click()
    await card(host, "red").tap()
    await expect(host).to_have_title(re.compile(r"^Table"))
    await expect(host.get_by_role("button", name="Get a slap ready")).to_have_count(0)
    await host.get_by_role("button", name="No notices").tap()
    await expect(host.get_by_label("Link to this match")).to_have_value(f"Your turn! {host.url}")
    await host.keyboard.press("Escape")

    await friend.goto(host.url)
    await expect(friend.get_by_role("heading", name="While you were away")).to_be_visible()
    await expect(friend.locator(".unread")).to_have_text([re.compile("played Red")])
    await host.locator("#offer").get_by_role("button", name="Go live").tap()
    await expect(host.locator("#offer")).to_be_hidden()
    assert not await is_async()


@pytest.mark.parametrize("early", [False, True])
async def test_banking_is_wait_cue_press(new_page, seat_with, early):
    page = await new_page()
    match, (first, _) = await seat_with(page, "red", ["red-slap red blue", *HANDS[1:]], pace="async")
    await page.get_by_role("button", name="Get a slap ready 0/3").tap()
    pad = page.locator("#bank-pad")
    await pad.tap()

    if early:
        await react(400)  # Any sooner would be half of a double tap.
    else:
        await page.wait_for_function("() => document.querySelector('[data-state=cue]')")
        await react(200)
    await pad.tap()

    await expect(pad).to_have_text(re.compile(r"^Too early! 1\.00 s$" if early else r"^\d\.\d\d s$"))
    await expect(page.locator("#bank-count")).to_have_text("Tries used: 1 of 3")
    await first.act(match, 0, {"type": "play", "card": "red-slap"})
    assert list((await first.view(match, "?after=1"))["moves"][0]["times"]) == ["2"]


async def test_a_waiting_player_can_have_an_overdue_turn_played(new_page, seat_with):
    page = await new_page()
    await seat_with(page, "red", HANDS[:2], pace="async", turn_seconds=5)

    await page.get_by_role("button", name="Let a bot play this turn").tap()

    await expect(page.locator("#log-list li").last).to_contain_text("A bot helped")


async def test_the_host_pauses_and_switches_pace_from_the_menu(new_page, rigging):
    host = await new_page()
    match, _ = await open_table(host, seats=2)
    await host.get_by_role("button", name="Easy").click()
    await rigging.deal(match, "red", HANDS[:2])
    await at_the_table(host)

    await host.get_by_role("button", name="Menu").tap()
    await host.get_by_role("button", name="Pause").tap()
    await expect(host.locator("#prompt")).to_have_text("Paused")
    await host.get_by_role("button", name="Carry on").tap()
    await expect(host.locator("#prompt")).to_have_text("Your turn!")
    await host.get_by_role("button", name="Menu").tap()
    await host.get_by_role("button", name="Finish it later").tap()

    await expect(host.get_by_role("button", name="Notices")).to_be_visible()


async def test_the_service_worker_shows_a_push(new_page, server):
    page = await new_page(permissions=["notifications"])
    await open_table(page)
    await page.goto("/notices/")
    await expect(page.get_by_role("button", name="Tell me on this device")).to_be_visible()
    [worker] = page.context.service_workers

    shown = await worker.evaluate(
        """() => new Promise((resolve) => {
            registration.showNotification = async (title, options) => resolve([title, options.body, options.data]);
            const event = new PushEvent("push", {data: '{"title": "Your turn", "body": "Go!", "path": "/matches/"}'});
            event.waitUntil = () => {};
            dispatchEvent(event);
        })"""
    )

    assert shown == ["Your turn", "Go!", "/matches/"]
