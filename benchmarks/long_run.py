"""Memory over 5,000 finished matches, and then the CPU of an idle server with 10,000 async matches waiting."""

import asyncio
import sys

import psutil

from benchmarks.big_history import copy
from benchmarks.site import cpu_seconds_of, memory_of, throwaway_site
from tests.support.client import eventually
from tests.support.crowd import Crowd

MATCHES, WAITING, IDLE_SECONDS = 5000, 10_000, 60


async def memory_is_flat(server, anyone):
    """Two players and four cards each keep the matches short."""
    process, sizes = psutil.Process(server.process.pid), []
    crowd = Crowd(anyone.http, [server.url], people=2, rules={"hand_size": 4})
    tables = asyncio.gather(*(crowd.keep_a_table_busy() for _ in range(30)))
    for count in range(MATCHES // 10, MATCHES + 1, MATCHES // 10):

        async def have_finished(count=count):
            return crowd.finished >= count

        await eventually(have_finished, 600)
        sizes.append(memory_of(process) / 1e6)
        print(f"After {count} matches: {sizes[-1]:.0f} MB", flush=True)
    crowd.opens_matches = False
    await tables
    return sizes[-1] < 1.05 * sizes[len(sizes) // 2]


async def idles(server, anyone, rigging):
    match, _players = await anyone.table(2, pace="async")
    new_id = "'w' || lpad(n::text, 11, '0')"
    copies = f"generate_series(1, {WAITING}) n JOIN {{}} old ON old.{{}} = '{match}'"
    copy(rigging, "matches_match", copies.format("matches_match", "id"), id=new_id, code=new_id)
    for table in ("matches_seat", "matches_deal", "matches_move"):
        copy(rigging, table, copies.format(table, "match_id"), match_id=new_id)
    await asyncio.sleep(15)
    process = psutil.Process(server.process.pid)
    before = cpu_seconds_of(process)
    await asyncio.sleep(IDLE_SECONDS)
    share = (cpu_seconds_of(process) - before) / IDLE_SECONDS
    print(f"Idle, with {WAITING} async matches waiting: {share:.2%} of a core")
    return share < 0.01


async def main():
    async with throwaway_site() as (server, anyone, rigging):
        is_flat = "--idle" in sys.argv or await memory_is_flat(server, anyone)
        return await idles(server, anyone, rigging) and is_flat


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
