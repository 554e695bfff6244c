"""History, profile, leaderboard and replay, at two sizes of database.

The server plays 200 real four-seat matches, which also give the bytes stored for one. Those are then
copied, moves and all, among 2,000 players. One player sits in every tenth.
"""

import asyncio
import random
import statistics
import sys
import time
from contextlib import AsyncExitStack

import psutil

from benchmarks.site import throwaway_site
from tests.support.client import Caller, eventually
from tests.support.forms import Visitor
from tests.support.rigging import Rigging

REAL, SIZES, PLAYERS = 200, (10_000, 100_000), 2000
TABLES = ("match", "seat", "deal", "move", "receipt", "outcome", "visit")


async def play_real_matches(anyone: Caller, count: int) -> None:
    for _ in range(count):
        match, players = await anyone.table(4)
        async with AsyncExitStack() as stack:
            sockets = [await stack.enter_async_context(player.socket(match)) for player in players]
            await asyncio.gather(*(socket.play_to_the_end(random.Random()) for socket in sockets))


def copy(rigging: Rigging, table: str, source: str, **changed: str) -> None:
    query = "SELECT column_name FROM information_schema.columns WHERE table_name = %s AND is_identity = 'NO'"
    columns = [name for (name,) in rigging.sql(query, table)]
    names, values = (
        ", ".join(f'"{name}"' for name in columns),
        ", ".join(changed.get(name, f'old."{name}"') for name in columns),
    )
    rigging.sql(
        f"SET session_replication_role = replica; INSERT INTO {table} ({names}) SELECT {values} FROM {source}"
    )


def grow(rigging: Rigging, start: int, end: int, hero: int) -> None:
    new_id, when = "'c' || lpad(n::text, 11, '0')", f"now() - ({max(SIZES)} - n) * interval '5 minutes'"

    def source(table: str, key: str = "match_id") -> str:
        return f"generate_series({start}, {end - 1}) n JOIN real ON k = mod(n, {REAL}) JOIN {table} old ON old.{key} = real.id"

    def player(seat: str) -> str:
        return f"CASE WHEN old.{seat} = 0 AND mod(n, 10) = 0 THEN {hero} ELSE {hero} + 1 + mod(n * 7 + old.{seat} * 13, {PLAYERS}) END"

    ended = f"{when} + interval '4 minutes'"
    copy(
        rigging,
        "matches_match",
        source("matches_match", "id"),
        id=new_id,
        code=new_id,
        created_at=when,
        started_at=when,
        ended_at=ended,
        rated="true",
    )
    copy(
        rigging,
        "matches_seat",
        source("matches_seat"),
        match_id=new_id,
        match_created_at=when,
        player_id=player("number"),
    )
    copy(
        rigging,
        "matches_outcome",
        source("matches_outcome"),
        match_id=new_id,
        ended_at=ended,
        player_id=player("seat"),
        rated="true",
        rating="1000 + mod(n, 97)",
    )
    for table in ("matches_deal", "matches_move"):
        copy(rigging, table, source(table), match_id=new_id)
    rigging.sql("""
        DELETE FROM matches_standing; DELETE FROM matches_rivalry;
        INSERT INTO matches_standing (player_id, matches, wins, wins_by_chance, streak, best_streak, badges, rated_matches, mu, sigma)
        SELECT player_id, count(*), sum(won::int), count(*) / 4.0, 0, 3, '[]', count(*), 20 + 10 * random(), 2
        FROM matches_outcome GROUP BY 1;
        INSERT INTO matches_rivalry (player_id, opponent_id, matches, wins, losses)
        SELECT a.player_id, b.player_id, count(*), sum(a.won::int), sum(b.won::int)
        FROM matches_outcome a JOIN matches_outcome b ON a.match_id = b.match_id AND a.seat <> b.seat GROUP BY 1, 2
    """)
    rigging.sql("VACUUM ANALYZE")
    rigging.sql("CHECKPOINT")


async def median_ms(visitor: Visitor, paths: list[str]) -> float:
    times = []
    for path in paths:
        began = time.perf_counter()
        assert (await visitor.open(path)).status == 200, path
        times.append(1000 * (time.perf_counter() - began))
    return statistics.median(times)


async def main() -> bool:
    async with throwaway_site() as (server, anyone, rigging), Visitor(server.url) as visitor:
        await asyncio.gather(*(play_real_matches(anyone, REAL // 20) for _ in range(20)))

        async def all_are_counted() -> bool:
            return not rigging.sql("SELECT 1 FROM matches_match WHERE NOT counted")

        await eventually(all_are_counted)
        rigging.sql("VACUUM FULL")
        weight = (
            sum(rigging.sql("SELECT pg_total_relation_size(%s)", f"matches_{name}")[0][0] for name in TABLES)
            / REAL
        )
        print(f"Stored for a four-seat match, indexes included: {weight / 1000:.1f} KB", flush=True)
        rigging.sql("CREATE TABLE real AS SELECT id, row_number() OVER () - 1 AS k FROM matches_match")
        await visitor.sign_up("Hero")
        hero = (await visitor.api("/me"))["id"]
        others = f"generate_series(1, {PLAYERS}) n JOIN accounts_player old ON old.id = {hero} ORDER BY n"
        copy(
            rigging,
            "accounts_player",
            others,
            name="'Kid ' || n",
            name_key="'kid ' || n",
            skeleton="'Kid' || n",
        )

        figures: list[dict[str, float]] = []
        for start, size in zip((REAL, SIZES[0]), SIZES, strict=True):
            grow(rigging, start, size, hero)
            query = """SELECT (extract(epoch FROM match_created_at) * 1e6)::bigint || '-' || match_id
                FROM matches_seat WHERE player_id = %s ORDER BY match_created_at OFFSET 20 LIMIT 1"""
            pages = {
                "First history page": ["/matches/"] * 41,
                "Last history page": [f"/matches/?cursor={rigging.sql(query, hero)[0][0]}"] * 41,
                "Profile": ["/players/Hero/"] * 41,
                "Leaderboard": ["/leaderboard/"] * 41,
                "Replay, not in memory": [
                    f"/matches/c{size - 10 * n:011}/replay/?seat=all" for n in range(1, 42)
                ],
            }
            figures.append({name: await median_ms(visitor, paths) for name, paths in pages.items()})
            process = psutil.Process(server.process.pid)
            before = peak = process.memory_info().rss
            async with visitor.http.get("/matches/?download=ndjson") as reply:
                async for _chunk in reply.content.iter_chunked(1 << 20):
                    peak = max(peak, process.memory_info().rss)
            print(
                f"Exporting {size // 10} records raised memory by {(peak - before) / 1e6:.0f} MB", flush=True
            )
    print(f"{'Median ms':24}{SIZES[0]:>9}{SIZES[1]:>9}")
    for name, small in figures[0].items():
        print(f"{name:24}{small:9.1f}{figures[1][name]:9.1f}")
    return weight < 25_000 and all(
        max(ms, figures[1][name]) < 50 and figures[1][name] < 1.5 * ms for name, ms in figures[0].items()
    )


if __name__ == "__main__":
    sys.exit(not asyncio.run(main()))
