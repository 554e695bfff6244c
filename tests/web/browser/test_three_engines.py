"""The main things, in Chromium, Firefox and Safari's engine. A missing browser is skipped."""

import asyncio
import csv

import pytest

from tests.support import webdrivers
from tests.support.client import eventually, new_name, react
from tests.support.school import School
from tests.support.solo import TWO_TAPS, play_stop

RED = {"type": "play", "card": "red"}


def card(code):
    return f".hand:not([inert]) .stack[data-card={code}][aria-disabled=false]"


@pytest.fixture(scope="module", params=["chromium", "firefox", "webkit"])
def engine(request, tmp_path_factory):
    home = tmp_path_factory.mktemp(request.param)
    with getattr(webdrivers, request.param)(home) as driver:
        driver.set_window_size(webdrivers.WIDTH, webdrivers.HEIGHT)
        yield driver, home


@pytest.fixture
async def browser(engine, server):
    made = webdrivers.Browser(*engine, server.url)
    yield made
    made.url = server.url
    await made.open("/offline/")  # It makes no requests, whose answers could set cookies in the next test.
    await asyncio.to_thread(made.driver.delete_all_cookies)


async def slap_in_a_new_match(browser, anyone, rigging, link):
    match, (giver, rival) = await anyone.table(2, start=False, seats=3)
    await browser.open(f"/join/{(await giver.view(match))['code']}/")
    await browser.click("button", "Take a seat")
    await browser.find("h1", "Waiting room")
    await rigging.deal(match, "red", ["red-slap blue blue", "red green green", "swap blue green"])
    await browser.find(f"#table[data-link={link}]")
    await rival.view(match)
    await giver.view(match)

    await giver.act(match, 0, {"type": "play", "card": "red-slap"})
    await browser.find("#slap")
    await browser.painted()
    await react(150)
    await browser.click("#slap")
    await react(100)
    await rival.act(match, 1, {"type": "slap", "ms": 1500})
    await browser.find("#table[data-version='2']")
    [result] = (await giver.view(match, "?after=1"))["moves"]
    assert ((result["times"]["2"] or 0) >= 150, result.get("false_starts")) == (True, None)
    return match, giver, rival


@pytest.mark.parametrize("link", ["socket", "polling"])
async def test_a_live_match_with_a_slap_and_a_swap(browser, anyone, rigging, proxy, link):
    proxy.blocks_sockets, browser.url = link == "polling", proxy.url
    try:
        match, giver, rival = await slap_in_a_new_match(browser, anyone, rigging, link)
    except AssertionError:  # A round lasts four seconds, which a cold browser on a busy machine can miss.
        match, giver, rival = await slap_in_a_new_match(browser, anyone, rigging, link)
    await rival.act(match, 2, RED)
    await browser.find(card("swap"))
    await browser.look(f"table-{link}")
    await browser.click(card("swap"))
    await browser.click(".pick:enabled")
    await browser.find(".choice:enabled")
    await browser.look(f"chooser-{link}")
    await browser.click(".choice:enabled", "Green")
    await browser.find("#table[data-version='4']")
    await giver.act(match, 4, {"type": "play", "card": "green"})

    await browser.find("#table[data-version='5']")


async def test_two_children_at_one_tablet(browser, rigging):
    names = [new_name(), new_name()]
    await browser.open("/new/")
    await browser.type("[name=name]", names[1])
    await browser.click("button", "Open the table")
    await browser.click("a", "Add a player")
    await browser.find("h1", "Add a player")
    await browser.type("[name=name]", names[0])
    await browser.click("button", "Take a seat")
    await browser.find("h1", "Waiting room")
    await rigging.deal(
        (await browser.run("return location.pathname")).split("/")[-2], "red", ["red blue", "red"]
    )

    for name in reversed(names):
        await browser.find("#lift", name)
        assert await browser.run("return document.querySelectorAll('.stack').length") == 0
        await browser.look("curtain")
        await react(700)  # Sooner would be a double tap.
        await browser.click("#lift", name)
        await react(700)
        await browser.click(card("red"))

    await browser.find("h1", f"{names[0]} won!")
    await browser.look("result")


async def test_a_child_is_taken_to_their_table_in_a_lesson(browser, new_visitor):
    school = await School.founded(new_visitor, 1)
    await school.begin_lesson()
    await browser.open("/join/")
    await browser.type("[name=code]", school.code.lower())
    await browser.click("button", "Find the table")
    await browser.click("[name=child]")
    await browser.find("a", "Slap practice")
    await browser.look("waiting")

    await school.lesson("deal", deals_seen=0)
    await browser.find(".stack")
    await school.lesson("finish")

    await browser.find("#in-lesson")


async def test_a_puzzle(browser):
    puzzle, wrong, *right = TWO_TAPS
    await browser.open(f"/puzzles/{puzzle}/")
    await browser.look("puzzle")

    await browser.click(card(wrong))
    await browser.click("#retry")
    for code in right:
        await browser.click(card(code))
    await browser.find("#done", "Solved!")
    await browser.look("solved")
    await browser.click("#done button", "All puzzles")

    await browser.find(".ideas .tag.bright", "1")


async def test_a_replay_and_a_download(browser, visitor, rigging):
    result = await play_stop(visitor, rigging, ["red blue", "red"], name=(name := new_name()))
    await browser.log_in_as(visitor)
    for path in ("/", "/journey/"):
        await browser.open(path)
        await browser.look(path.strip("/") or "home")

    await browser.open(f"{result.path}replay/")
    await browser.click("#play")
    await browser.find("#caption", "Snooze played Red")
    await browser.look("replay")
    await browser.open("/matches/")
    await browser.look("history")
    await browser.click("a, button", "Download as a spreadsheet")

    async def saved():
        return [
            row
            for path in browser.home.rglob("matches.csv")
            for row in csv.DictReader(path.open(encoding="utf-8-sig"))
        ]

    assert [row["players"] for row in await eventually(saved)] == [f"{name}, Snooze"]
