import asyncio
import json
import random
import re

from playwright.async_api import expect

from tests.support.browser import DESKTOP, as_visitor, at_the_table, card, open_table
from tests.support.client import new_name
from tests.support.school import School
from tests.support.streams import message_in

TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
TV = {"viewport": {"width": 1920, "height": 1080}}


async def sit_together(page, count):
    """Gives their names in the order of their seats, and the id of their table, which is still waiting."""
    host, *others = names = [new_name() for _ in range(count)]
    match, _invite = await open_table(page, name=host)
    for name in others:
        await page.get_by_role("link", name="Add a player").click()
        await page.get_by_label("Your name").fill(name)
        await page.get_by_role("button", name="Take a seat").click()
    await expect(page.locator(".seats")).to_contain_text(names[-1])
    return names, match


async def lift(page, name):
    await expect(page.locator("#lift")).to_contain_text(name)
    await page.locator("#lift").press("Enter")


async def test_touches_at_one_moment_all_count_and_a_rematch_seats_everyone(new_page, rigging):
    page = await new_page(TABLET)
    names, match = await sit_together(page, 4)
    await rigging.deal(match, "red", ["red-slap green", "blue blue", "blue green", "green green"])
    await at_the_table(page)
    await lift(page, names[0])
    await card(page, "red-slap").press("Enter")

    await expect(page.locator(".pad:visible")).to_have_text([re.compile(name) for name in names[1:]])
    assert await page.locator(".stack").count() == 0
    boxes = [await pad.bounding_box() for pad in await page.locator(".pad:visible").all()]
    fingers = [{"x": box["x"] + 40, "y": box["y"] + 40, "id": number} for number, box in enumerate(boxes)]
    touch = await page.context.new_cdp_session(page)
    await asyncio.sleep(0.2)
    await touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers[:2]})
    await asyncio.sleep(0.3)
    await touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    await touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    await expect(page.get_by_role("heading", name=f"{names[0]} won!")).to_be_visible()
    result = (await (await page.request.get(f"/api/v1/matches/{match}/record")).json())["moves"][-1]
    assert (result["loser"], result["reason"]) == (3, "slowest")
    assert max(result["times"]["1"], result["times"]["2"]) < result["times"]["3"]
    await page.get_by_role("button", name="Play again").click()
    await expect(page.locator(".seat.is-here")).to_have_count(4)


async def test_no_hand_reaches_the_page_but_that_of_whoever_has_lifted_the_curtain(new_page, rigging):
    """Through swaps and slaps, with a key for each racer."""
    page, chance, hands = await new_page(DESKTOP, reduced_motion="reduce"), random.Random(1), []
    _names, match = await sit_together(page, 3)

    def note(view):
        moves = view.get("moves", [])
        if (
            view.get("hand")
            or view.get("legal")
            or any(move["type"] == "draw" and move.get("card") for move in moves)
        ):
            hands.append(view["you"])

    async def note_answer(response):
        if "/api/" in response.url and response.ok:
            note(await response.json())

    def note_message(text):
        if view := (message := message_in(text)).get("view"):
            note(view | {"moves": message["moves"]})

    page.on("response", note_answer)
    page.on("websocket", lambda socket: socket.on("framereceived", note_message))
    dealt = "swap red-super red-slap red green blue purple"
    await rigging.deal(match, "red", [dealt, dealt.replace("red-", "green-"), dealt.replace("red-", "blue-")])
    await at_the_table(page)
    assert json.loads(await page.locator("#view").text_content())["hand"] == []

    for _turn in range(8):
        await page.wait_for_selector("#lift:visible, .pad:visible")
        if await page.locator(".pad:visible").count():
            await asyncio.sleep(0.2)
            for key in "ABL":
                await page.keyboard.press(key)
            await page.wait_for_selector("#lift:visible")
        seat = int(await page.locator(".seat.on").get_attribute("data-seat"))
        assert (hands, await page.locator(".stack").count()) == ([], 0)
        await page.locator("#lift").press("Enter")
        await expect(page.locator("#curtain")).to_be_hidden()
        while await page.locator("#curtain").is_hidden():
            await page.evaluate(PRESS_ONE, chance.random())
            await asyncio.sleep(0.1)
        assert set(hands) == {seat}
        hands.clear()
    assert not re.search(r"\b[Yy]ou\b", await page.locator("#log-list").text_content())


PRESS_ONE = """(chance) => {
    const open = ['.pick, .choice', '.stack[aria-disabled=false], #draw[aria-disabled=false]']
        .map((selector) => document.querySelectorAll(selector)).find((found) => found.length);
    open?.[Math.floor(chance * open.length)].click();
}"""


async def test_a_television_follows_a_table_that_a_grandparent_is_let_into(new_page, new_visitor, rigging):
    family = await School.founded(new_visitor, 1)
    [kids_name], kid = family.passwords, await family.child()
    table = await kid.api("/matches", {})
    tv, granny = await new_page(TV), await new_page()
    parent = await as_visitor(await new_page(), family.teacher)
    await tv.goto("/tv/")
    await kid.submit("/tv/pair/", code=await tv.locator("#code").inner_text(), match=table["id"])
    await expect(tv.locator("#code")).to_have_text(table["code"])
    await parent.goto("/rules/")

    await granny.goto(f"/join/{table['code']}/")
    await granny.get_by_label("Your name").fill(name := new_name())
    await granny.get_by_role("button", name="Ask to join").tap()
    await parent.get_by_role("button", name="Let in").tap()
    await expect(granny.get_by_role("heading", name="Waiting room")).to_be_visible()
    await expect(tv.get_by_text(name)).to_be_visible()

    await rigging.deal(table["id"], "red", ["red", "blue blue"])
    await at_the_table(tv)
    await kid.api(
        f"/matches/{table['id']}/actions",
        {"id": "a", "version": 0, "action": {"type": "play", "card": "red"}},
    )
    await expect(tv.get_by_role("heading", name=f"{kids_name} won!")).to_be_visible()
    await kid.api(f"/matches/{table['id']}/rematch", {})
    await granny.get_by_role("button", name="Play again").tap()
    await at_the_table(tv)
    await kid.send((await kid.open("/tv/pair/")).press("Stop showing it"))
    await expect(tv.get_by_role("heading", name="Show your game")).to_be_visible()


async def join_from_a_tablet(page, anyone, rigging, **options):
    """Someone far away hosts, and has the first turn. The tablet's current player is the last of its two."""
    match, (host,) = await anyone.table(1, start=False, seats=3, **options)
    names, code = [new_name(), new_name()], (await host.view(match))["code"]
    for name in names:
        await page.goto("/who/")
        await page.get_by_label("Your name").fill(name)
        await page.get_by_role("button", name="Add as a guest").click()
        await expect(page.locator(".who summary")).to_have_text(name)
        await page.goto(f"/join/{code}/")
        await page.locator("main form button").first.click()
        await expect(page.get_by_role("heading", name="Waiting room")).to_be_visible()
    await rigging.deal(match, "red", [f"red red-switch {color}" for color in ("blue", "green", "purple")])
    await at_the_table(page)
    return match, host, names


async def test_the_tablet_carries_on_when_a_host_far_away_pauses_and_goes(new_page, anyone, rigging):
    page = await new_page(TABLET)
    match, host, names = await join_from_a_tablet(page, anyone, rigging)
    await host.act(match, 0, {"type": "play", "card": "red"})

    await host.post(f"/matches/{match}/pause", {})
    await host.post(f"/matches/{match}/leave", {})

    await page.get_by_role("button", name="Carry on").tap()
    await expect(page.locator("#lift")).to_contain_text(names[0])


async def test_over_days_the_tablet_gets_a_recap_and_each_player_banks_their_own_slaps(
    new_page, anyone, rigging
):
    page = await new_page()
    match, host, names = await join_from_a_tablet(page, anyone, rigging, pace="async")
    await page.goto("/rules/")
    await host.act(match, 0, {"type": "play", "card": "red"})

    await page.goto(f"/matches/{match}/")
    recap = page.get_by_role("dialog", name="While you were away")
    await expect(recap.locator(".unread")).to_have_text([re.compile(host.name)])
    await recap.get_by_role("button", name="Close").tap()
    await page.get_by_role("button", name="Get a slap ready 0/6").tap()
    for name in names:
        await page.locator("#bank").get_by_role("button", name=name).tap()
        await page.locator("#bank-pad").tap()
        await expect(page.locator("#bank-pad")).to_have_attribute("data-state", "cue")
        await page.locator("#bank-pad").tap()
        await expect(page.locator("#bank-pad")).to_have_attribute("data-state", "done")
        await asyncio.sleep(0.8)  # The pad ignores a second, excited press.

    await expect(page.locator("#bank-players small")).to_have_text(["1/3", "1/3"])
    await page.reload()
    await expect(page.get_by_role("button", name="Get a slap ready 2/6")).to_be_visible()
    await expect(recap).to_be_hidden()
