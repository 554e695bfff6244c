"""Tables of four programs that play at random. Prints what they wait, and what they cost."""

import argparse
import asyncio
import gc
import resource
import statistics
import time
from contextlib import AsyncExitStack

import psutil

from benchmarks.site import cpu_seconds_of, memory_of, session, throwaway_site
from tests.support.client import eventually, new_name
from tests.support.crowd import Crowd
from tests.support.forms import Visitor

BURST, BURSTS = 40, 3


def waits(crowd):
    cuts = statistics.quantiles(crowd.latencies_ms, n=100, method="inclusive")
    words = f"p50 {cuts[49]:.1f} ms, p99 {cuts[98]:.1f} ms"
    if crowd.think >= 1:  # At that pace a slap is sent when it claims to have been.
        moved = max(map(abs, crowd.slap_errors_ms), default=0)
        words += f"; {len(crowd.slap_errors_ms)} slaps, none counted more than {moved} ms from its claim"
    return words


def start_afresh(crowd):
    crowd.actions, crowd.latencies_ms, crowd.slap_errors_ms = 0, [], []


async def until_all_are_connected(crowd, tables, closed=frozenset()):
    async def have_all():
        return len(crowd.sockets - closed) >= 4 * tables * 0.99  # A few are always between matches.

    await eventually(have_all, 900)


async def bursts(crowd, url, stack):
    names, visitors = [new_name() for _ in range(BURST)], []
    for name in names:
        visitors.append(await stack.enter_async_context(Visitor(url)))
        await visitors[-1].sign_up(name)
    kinds = {
        "logins": lambda visitor, name: visitor.log_in(name),
        "history pages": lambda visitor, name: visitors[0].open("/matches/"),
    }
    for _ in range(25):  # A full page of history.
        await visitors[0].api(f"/matches/{await visitors[0].play_now()}/leave", {})
    for kind, request in kinds.items():
        start_afresh(crowd)
        began = time.perf_counter()
        for _ in range(BURSTS):
            assert {page.status for page in await asyncio.gather(*map(request, visitors, names))} == {200}
        print(f"{BURST} {kind} at once, in {(time.perf_counter() - began) / BURSTS:.1f} s: {waits(crowd)}")


async def reconnect(crowd, tables):
    began = time.perf_counter()
    closed = set(crowd.sockets)
    for socket in closed:
        socket._response.connection.transport.abort()  # As when the network drops.
    await until_all_are_connected(crowd, tables, closed)
    print(f"{4 * tables} sockets closed at once, and back in {time.perf_counter() - began:.0f} s")


async def main(options):
    gc.disable()  # Or this program's own pauses would count against the server.
    resource.setrlimit(resource.RLIMIT_NOFILE, (resource.getrlimit(resource.RLIMIT_NOFILE)[1],) * 2)
    async with AsyncExitStack() as stack:
        urls, process = options.url, None
        if not urls:
            server, _anyone, _rigging = await stack.enter_async_context(throwaway_site())
            urls, process = [server.url], psutil.Process(server.process.pid)
            empty = process.memory_info().rss
        crowd = Crowd(await stack.enter_async_context(session()), urls, think=options.think)
        async with asyncio.TaskGroup() as group:
            tables = [group.create_task(crowd.keep_a_table_busy()) for _ in range(options.tables)]
            if options.think:
                await until_all_are_connected(crowd, options.tables)
            await asyncio.sleep(10)
            start_afresh(crowd)
            cpu = process and cpu_seconds_of(process)
            psutil.cpu_times_percent()
            await asyncio.sleep(options.seconds)
            print(f"{crowd.actions / options.seconds:.0f} actions a second: {waits(crowd)}")
            if stolen := getattr(psutil.cpu_times_percent(), "steal", 0):
                print(f"This virtual machine's host withheld {stolen:.1f}% of its CPU time")
            if process:
                cpu = cpu_seconds_of(process) - cpu
                print(
                    f"The server: {cpu / options.seconds:.0%} of a core, {1000 * cpu / crowd.actions:.2f} ms"
                    f" an action, {(process.memory_info().rss - empty) / 4000 / options.tables:.0f} KB a socket,"
                    f" {memory_of(process) / 1e6:.0f} MB in all"
                )
            if options.bursts:
                await bursts(crowd, urls[0], stack)
            if options.reconnect:
                await reconnect(crowd, options.tables)
            for table in tables:
                table.cancel()


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="benchmarks/load", description=__doc__)
    parser.add_argument(
        "url",
        nargs="*",
        help="a test site of yours, with SWAPSITE_RATE_LIMITS=off (default: a throwaway one)",
    )
    parser.add_argument("--tables", type=int, default=250)
    parser.add_argument("--think", type=float, default=1, help="mean seconds before a turn; 0 is flat out")
    parser.add_argument("--seconds", type=float, default=20)
    parser.add_argument(
        "--bursts", action="store_true", help="then add bursts of logins and of history pages"
    )
    parser.add_argument("--reconnect", action="store_true", help="then close every socket at once")
    asyncio.run(main(parser.parse_args()))
