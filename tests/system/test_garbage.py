"""What the server's own collector frees, and when."""

import asyncio
import gc
import weakref

import pytest

from swapsite.server import garbage


class Cycle:
    def __init__(self):
        self.itself = self


@pytest.fixture
async def collector(monkeypatch):
    monkeypatch.setattr(garbage, "YOUNG_AFTER_SECONDS", 0)
    usual = gc.get_threshold()
    yield garbage.Collector(asyncio.get_running_loop(), connections=range(10), tables=range(3))
    gc.unfreeze()
    gc.set_threshold(*usual)


async def after_some_work(collector):
    collector.work_was_done()
    await asyncio.sleep(0.01)


async def test_young_garbage_goes_soon_after_any_work(collector):
    young = weakref.ref(Cycle())

    await after_some_work(collector)

    assert young() is None


async def test_what_a_request_held_through_a_collection_goes_once_enough_have_closed(collector):
    held = Cycle()
    await after_some_work(collector)
    old, held = weakref.ref(held), None

    for is_freed in (False, True):
        for _ in range(100):
            collector.connection_closed()
        await after_some_work(collector)
        assert (old() is None) == is_freed
