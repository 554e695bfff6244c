"""Who loses slap rounds on unequal links, beside who would have lost by arrival order.

Two racers see each SLAP and answer it only through their own delaying proxy. Ordinary turns are
played over direct sockets, to reach the next round sooner.
"""

import argparse
import asyncio
import random
import sys
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import AsyncExitStack, aclosing, asynccontextmanager
from typing import Any, NamedTuple

from playwright.async_api import async_playwright

from benchmarks.site import throwaway_site
from tests.support import browser
from tests.support.client import Caller
from tests.support.proxy import Proxy
from tests.support.rigging import Rigging
from tests.support.server import Server

TABLES_AT_ONCE = 20
NEAR, FAR = (10, 0), (400, 30)  # A round trip and its jitter, in ms.


class Reaction(NamedTuple):
    waits_ms: float
    claims_ms: float


class Scenario(NamedTuple):
    title: str
    links: tuple[tuple[int, int], tuple[int, int]]
    reactions: Callable[[random.Random], tuple[Reaction, Reaction]]
    target: tuple[float, float]  # For the first racer's share of the losses.
    polls: bool = False  # Whether the first racer long-polls.
    share_of_rounds: float = 1


def honest(ms: float) -> Reaction:
    return Reaction(ms, ms)


def human_ms(chance: random.Random) -> int:
    return round(350 * chance.lognormvariate(0, 0.2))


def equals(chance: random.Random) -> tuple[Reaction, Reaction]:
    return honest(human_ms(chance)), honest(human_ms(chance))


def quicker(chance: random.Random) -> tuple[Reaction, Reaction]:
    ms = human_ms(chance)
    return honest(ms - 60), honest(ms)


def liar(chance: random.Random) -> tuple[Reaction, Reaction]:
    return Reaction(2000, 120), honest(400)


SCENARIOS = [
    Scenario("Equal skill, on the slow link", (FAR, NEAR), equals, (0.45, 0.55)),
    Scenario("60 ms quicker, on the slow link", (FAR, NEAR), quicker, (0, 0.0199)),
    Scenario("60 ms quicker, slow link, polling", (FAR, NEAR), quicker, (0, 0.0199), True, 0.2),
    Scenario("Waits 2 s, claims 120 ms, socket", (NEAR, FAR), liar, (1, 1), False, 0.1),
    Scenario("Waits 2 s, claims 120 ms, polling", (NEAR, FAR), liar, (1, 1), True, 0.1),
]

Race = Callable[[int, Reaction], Awaitable[float]]


@asynccontextmanager
async def racer(player: Caller, match: str, proxy: Proxy, polls: bool) -> AsyncIterator[Race]:
    """Yields a function that waits for a round's cue, slaps, and gives the time of the slap's arrival."""
    remote = Caller(player.http, proxy.url)
    remote.headers = player.headers

    async def by_polling(version: int, reaction: Reaction) -> float:
        view = await remote.view(match)
        while view["version"] < version:
            view = await remote.view(match, f"?wait={view['revision']}")
        await asyncio.sleep(reaction.waits_ms / 1000)
        await remote.act(match, version, {"type": "slap", "ms": reaction.claims_ms})
        return proxy.last_delivery

    async def by_socket(version: int, reaction: Reaction) -> float:
        await socket.until_view(lambda view: view["version"] >= version)
        await asyncio.sleep(reaction.waits_ms / 1000)
        await socket.act({"type": "slap", "ms": reaction.claims_ms}, version)
        return proxy.last_delivery

    if polls:
        yield by_polling
    else:
        async with remote.socket(match) as socket:
            yield by_socket


async def rounds_of_a_match(
    server: Server, anyone: Caller, scenario: Scenario, chance: random.Random
) -> AsyncIterator[tuple[bool, bool]]:
    """For each round: whether the first racer lost, and whether their slap arrived last."""
    match, players = await anyone.table(3, turn_seconds=None)
    async with AsyncExitStack() as stack:
        direct = [await stack.enter_async_context(player.socket(match)) for player in players]

        async def join(player: Caller, role: int) -> Race:
            proxy = await stack.enter_async_context(
                Proxy(server.port, *scenario.links[role], chance.random())
            )
            return await stack.enter_async_context(racer(player, match, proxy, scenario.polls and role == 0))

        # Any two seats may be the racers, so each has both links.
        races = [await asyncio.gather(*(join(player, role) for player in players)) for role in (0, 1)]
        view = direct[0].view
        while view["phase"] != "over":
            turn, version = view["turn"], view["version"]
            mine = await direct[turn].until_view(lambda seen, at=version: seen["version"] >= at)
            action = chance.choice(mine["legal"])
            racing = None
            seats = chance.sample([seat for seat in range(3) if seat != turn], 2)
            if action.get("card", "").endswith("-slap") and len(mine["hand"]) > 1:
                reactions = scenario.reactions(chance)
                racing = asyncio.gather(
                    *(races[role][seats[role]](version + 1, reactions[role]) for role in (0, 1))
                )
                await asyncio.sleep(1.2 * scenario.polls)  # Until the poll is in place.
            await direct[turn].act(action)
            arrivals = await racing if racing else None
            view = await direct[turn].until_view(
                lambda seen, at=version: seen["version"] > at and seen["phase"] != "slap"
            )
            if arrivals:
                yield direct[turn].moves[-1]["loser"] == seats[0], arrivals[0] > arrivals[1]


async def measure(server: Server, anyone: Caller, scenario: Scenario, rounds: int) -> list[tuple[bool, bool]]:
    results: list[tuple[bool, bool]] = []

    async def keep_playing(chance: random.Random) -> None:
        while len(results) < rounds:
            async with aclosing(rounds_of_a_match(server, anyone, scenario, chance)) as played:
                async for result in played:
                    results.append(result)
                    if len(results) >= rounds:
                        break

    await asyncio.gather(*(keep_playing(random.Random(table)) for table in range(TABLES_AT_ONCE)))
    return results[:rounds]


async def hammer(server: Server, anyone: Caller, rigging: Rigging, rounds: int) -> list[tuple[bool, bool]]:
    """The real page, pressed eight times a second, against an honest 400 ms."""

    async def keep_pressing(page: Any) -> None:
        while True:
            await page.mouse.click(400, 300)
            await asyncio.sleep(0.125)

    results, chance = [], random.Random(0)
    async with async_playwright() as playwright:
        chromium = await playwright.chromium.launch(
            executable_path=browser.find_chromium(playwright), args=browser.QUIET
        )
        for _ in range(rounds):
            page = await chromium.new_page(base_url=server.url, **browser.DESKTOP)
            match, (giver, rival) = await anyone.table(2, start=False, seats=3)
            await browser.take_a_seat(page, f"/join/{(await giver.view(match))['code']}/")
            await rigging.deal(match, "red", ["red-slap blue blue", "red green", "red purple"])
            await browser.at_the_table(page)
            pressing = asyncio.create_task(keep_pressing(page))
            await asyncio.sleep(chance.uniform(0.3, 1))
            await giver.act(match, 0, {"type": "play", "card": "red-slap"})
            await asyncio.sleep(0.4)
            closed_by_rival = (await rival.act(match, 1, {"type": "slap", "ms": 400})).body["phase"] != "slap"
            await page.wait_for_selector("#table[data-version='2']")
            results.append(
                ((await giver.view(match, "?after=1"))["moves"][0]["loser"] == 2, not closed_by_rival)
            )
            pressing.cancel()
            await page.context.close()
    return results


def report(title: str, results: list[tuple[bool, bool]], target: tuple[float, float]) -> bool:
    lost, arrived_last = (sum(column) / len(results) for column in zip(*results, strict=True))
    is_met = target[0] <= lost <= target[1]
    print(
        f"{title:36} {len(results):6} {lost:7.1%} {arrived_last:17.1%}  {'met' if is_met else 'MISSED'}",
        flush=True,
    )
    return is_met


async def main(rounds: int) -> bool:
    print(f"{'The racer':36} Rounds   Loses  By arrival order  Target")
    met = []
    async with throwaway_site() as (server, anyone, rigging):
        for scenario in SCENARIOS:
            results = await measure(
                server, anyone, scenario, max(1, round(rounds * scenario.share_of_rounds))
            )
            met.append(report(scenario.title, results, scenario.target))
        met.append(
            report(
                "Hammers in the real page", await hammer(server, anyone, rigging, rounds // 50 or 1), (1, 1)
            )
        )
    return all(met)


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="benchmarks/slap_fairness", description=__doc__)
    parser.add_argument("--rounds", type=int, default=1000, help="for the first two rows (%(default)s)")
    sys.exit(not asyncio.run(main(parser.parse_args().rounds)))
