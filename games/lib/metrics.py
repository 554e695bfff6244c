"""One process's figures for Prometheus. docs/hosting.md explains each."""

import asyncio

from prometheus_client import Gauge, Histogram

_SECONDS = (0.001, 0.0025, 0.005, 0.01, 0.025, 0.05, 0.1, 0.25, 0.5, 1, 2.5, 5)
LAG_PROBE_SECONDS = 0.5

SOCKETS = Gauge("swapsite_sockets", "Open WebSockets")
MATCHES = Gauge("swapsite_matches", "Matches that a socket or a poll is watching")
OVERDUE_DEADLINES = Gauge("swapsite_overdue_deadlines", "Overdue matches that the last sweep found")
MOVE_LATENCY = Histogram("swapsite_move_seconds", "From an action's arrival to its commit", buckets=_SECONDS)
LOOP_LAG = Histogram("swapsite_event_loop_lag_seconds", "How late a timer fires", buckets=_SECONDS)


async def keep_measuring_lag() -> None:
    loop = asyncio.get_running_loop()
    while True:
        due = loop.time() + LAG_PROBE_SECONDS
        await asyncio.sleep(LAG_PROBE_SECONDS)
        LOOP_LAG.observe(max(0, loop.time() - due))
