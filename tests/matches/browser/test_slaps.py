import asyncio

import pytest
from playwright.async_api import expect

from tests.support.browser import DESKTOP, at_the_table, card, open_table, take_a_seat
from tests.support.client import react
from tests.support.proxy import Proxy
from tests.support.streams import message_in

HANDS = ["red-slap red blue blue", "red red green", "red red purple"]
SLAP_CARD = {"type": "play", "card": "red-slap"}


def slaps_sent_by(page):
    sent = []

    def note(frame):
        if message_in(frame).get("action", {}).get("type") == "slap":
            sent.append(message_in(frame))

    page.on("websocket", lambda socket: socket.on("framesent", note))
    return sent


async def test_the_press_slaps_without_the_release_and_everyone_sees_the_times(new_page, seat_with):
    page = await new_page(DESKTOP)
    match, (giver, rival) = await seat_with(page, "red", HANDS)
    await giver.act(match, 0, SLAP_CARD)
    await expect(page.locator("#slap")).to_be_visible()
    await react(200)

    await page.mouse.move(400, 300)
    await page.mouse.down()
    await react(1200)
    await rival.act(match, 1, {"type": "slap", "ms": 1300})

    await expect(page.locator("#caption")).to_have_text(f"{rival.name} was slowest, and takes a card.")
    await expect(page.locator("[data-seat='1'] .bubble.lost")).to_have_text("1.30 s")
    await expect(page.locator("[data-seat='2'] .bubble")).to_contain_text("0.")


async def test_the_hand_and_the_controls_are_not_the_table(new_page, seat_with):
    page = await new_page()
    sent = slaps_sent_by(page)
    match, (giver, _) = await seat_with(page, "red", HANDS)
    await page.get_by_role("button", name="Menu").tap()
    await giver.act(match, 0, SLAP_CARD)
    await expect(page.locator("#slap")).to_be_visible()
    await expect(page.locator("#menu")).to_be_hidden()

    await card(page, "red").tap(force=True)
    await expect(page.locator("#slap")).to_be_visible()
    await page.keyboard.press("Space")

    await expect(page.locator("#slap")).to_be_hidden()
    assert [message["version"] for message in sent] == [1]


@pytest.mark.parametrize("way", ["pointer", "Space"])
async def test_hammering_is_sent_at_most_twice_a_second_and_loses(new_page, seat_with, way):
    page = await new_page(DESKTOP)
    sent = slaps_sent_by(page)
    match, (giver, rival) = await seat_with(page, "red", HANDS)
    loop = asyncio.get_running_loop()
    began = loop.time()

    async def hammer():
        while True:
            await (page.mouse.click(400, 300) if way == "pointer" else page.keyboard.press("Space"))
            await react(120)

    hammering = asyncio.create_task(hammer())
    await react(1300)
    await giver.act(match, 0, SLAP_CARD)
    hammered_for = loop.time() - began
    await react(400)
    await rival.act(match, 1, {"type": "slap", "ms": 400})
    await expect(page.locator("#caption")).to_have_text("You slapped too early. Take a card!")
    hammering.cancel()

    assert 1 <= len([message for message in sent if message["version"] == 0]) <= 2 * hammered_for + 1


async def test_hammering_on_a_menu_is_a_false_start_too(new_page, seat_with):
    page = await new_page(DESKTOP)
    match, (giver, rival) = await seat_with(page, "red", HANDS)
    await page.get_by_role("button", name="What has happened").click()
    await page.locator("#log-title").click(click_count=3)
    await giver.act(match, 0, SLAP_CARD)
    await react(250)

    await page.mouse.click(400, 300)
    await rival.act(match, 1, {"type": "slap", "ms": 250})

    await expect(page.locator("#caption")).to_have_text("You slapped too early. Take a card!")


async def test_a_slow_link_does_not_lose_the_round(new_page, seat_with, server):
    async with Proxy(server.port, round_trip_ms=700) as slow:
        page = await new_page(DESKTOP, base_url=slow.url)
        match, (giver, rival) = await seat_with(page, "red", HANDS)
        await page.evaluate(
            """new MutationObserver(([{target}]) => target.hidden || requestAnimationFrame(() => requestAnimationFrame(
                () => setTimeout(() => dispatchEvent(new KeyboardEvent('keydown', {key: ' '})), 200)
            ))).observe(document.getElementById('slap'), {attributeFilter: ['hidden']})"""
        )
        await giver.act(match, 0, SLAP_CARD)
        await react(600)
        assert (await rival.act(match, 1, {"type": "slap", "ms": 600})).body["phase"] == "slap"

        await expect(page.locator("#caption")).to_have_text(f"{rival.name} was slowest, and takes a card.")


async def test_after_three_losses_running_the_host_is_offered_a_head_start(new_page, anyone, rigging):
    host = await new_page()
    match, invite = await open_table(host, seats=4)
    quick, other, slow = programs = [await anyone.guest() for _ in range(3)]
    for program in programs:
        await program.post("/join", {"code": invite})
    hands = ["red-slap red blue blue", "red-slap green green", "red-slap purple purple", "red red"]
    await rigging.deal(match, "red", hands)
    await at_the_table(host)

    for number, giver in enumerate([None, quick, other]):
        await expect(host.locator("#offer")).to_be_hidden()
        await (giver.act(match, 2 * number, SLAP_CARD) if giver else card(host, "red-slap").tap())
        await expect(host.locator("#table")).to_have_attribute("data-version", str(2 * number + 1))
        await react(150)
        if giver:
            await host.keyboard.press("Space")
        for racer in (quick, other):
            await racer.act(match, 2 * number + 1, {"type": "slap", "ms": 150})
        await react(700)
        await slow.act(match, 2 * number + 1, {"type": "slap", "ms": 3000})
    await host.get_by_role("button", name="Give a head start").tap()

    await expect(host.locator("[data-seat='3'] .head-start")).to_have_text("0.3")
    await expect(host.locator("#offer")).to_be_hidden()


async def test_a_table_for_two_offers_a_bot_to_race_with(new_page):
    host = await new_page()
    _, invite = await open_table(host, seats=2)
    await take_a_seat(await new_page(), invite)

    await host.get_by_role("button", name="Add a bot to race with").click()

    await expect(host.get_by_text("Easy bot")).to_be_visible()
