"""How long one table's moves take while fifty others are full of hard bots."""

import asyncio
import random
import statistics
import sys
import time
from contextlib import suppress

from benchmarks.site import throwaway_site
from tests.support.client import any_action

TABLES, SECONDS = 50, 30


async def keep_playing(anyone, bots, think_seconds, times):
    chance = random.Random()
    while True:
        match, (player,) = await anyone.table(1, bots=bots, bot_delay_ms=900 if think_seconds else 0)
        async with player.socket(match) as socket:
            while (view := await socket.until_view(lambda view: view["legal"] or view["phase"] == "over"))[
                "legal"
            ]:
                await asyncio.sleep(think_seconds * chance.random())
                began = time.perf_counter()
                await socket.act(any_action(view, chance))
                times.append(1000 * (time.perf_counter() - began))
                await asyncio.sleep(0.02)


async def main():
    times = []
    async with throwaway_site() as (_server, anyone, _rigging):
        tables = [keep_playing(anyone, ["hard"] * 3, 0.9, []) for _ in range(TABLES)]
        everything = asyncio.gather(*tables, keep_playing(anyone, ["easy"], 0, times))
        await asyncio.sleep(10)  # Until all are dealt.
        times.clear()
        with suppress(TimeoutError):
            await asyncio.wait_for(everything, SECONDS)
    p99 = statistics.quantiles(times, n=100)[98]
    print(f"{len(times)} moves: median {statistics.median(times):.1f} ms, p99 {p99:.1f} ms")
    return p99 <= 50


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
