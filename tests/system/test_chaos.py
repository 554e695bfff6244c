"""A short, seeded round of what `benchmarks/chaos` does at length."""

import sys

from tests.support.chaos import harness
from tests.support.chaos.faults import KINDS


async def test_nothing_is_lost_whatever_breaks(http, tmp_path):
    report = await harness.run(http, tmp_path, KINDS, tables=6, seed=1, think=0.05, frozen_seconds=3)

    assert report.problems == []
    assert report.matches >= 6
    assert report.tournaments >= 1
    assert report.deeds.total() >= 5


async def test_the_harness_catches_a_server_that_acknowledges_before_it_commits(http, tmp_path):
    hasty = (sys.executable, "-m", "tests.support.chaos.hasty_server", "serve")

    report = await harness.run(
        http,
        tmp_path,
        ["kill_a_server"],
        tables=4,
        seed=1,
        think=0.05,
        time_to_finish=0,
        size=1,
        command=hasty,
    )

    assert any("acknowledged, but not stored once" in problem for problem in report.problems)
    assert any("that is not stored" in problem for problem in report.problems)
