"""Breaks things at random under fifty tables, and checks that nothing was lost."""

import argparse
import asyncio
import random
import sys
import tempfile
from collections import Counter
from pathlib import Path

from tqdm import tqdm

from benchmarks.site import session
from tests.support.chaos import harness
from tests.support.chaos.faults import KINDS


async def main(options):
    faults = random.Random(options.seed).choices(KINDS, k=options.faults)
    with tempfile.TemporaryDirectory() as home:
        async with session() as http:
            report = await harness.run(
                http, Path(home), tqdm(faults), tables=options.tables, seed=options.seed, think=options.think
            )
    print(dict(Counter(faults)))
    print(f"{report.actions} acknowledged actions in {report.matches} matches")
    if report.recoveries:
        print(
            "Seconds to resume after Postgres's return:",
            *(f"{each:.1f}" for each in sorted(report.recoveries)),
        )
    print(*report.problems[:20], f"{len(report.problems)} problems", sep="\n")
    return not report.problems and max(report.recoveries, default=0) <= 5


if __name__ == "__main__":
    parser = argparse.ArgumentParser(prog="benchmarks/chaos", description=__doc__)
    parser.add_argument("--faults", type=int, default=200)
    parser.add_argument("--tables", type=int, default=50)
    parser.add_argument("--think", type=float, default=0.7)
    parser.add_argument("--seed", type=int, default=1)
    sys.exit(not asyncio.run(main(parser.parse_args())))
