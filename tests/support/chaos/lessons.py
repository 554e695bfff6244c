"""A class among the chaos: lessons, shared tablets, and children who are deleted during a deal."""

import asyncio
from contextlib import suppress
from itertools import cycle

import aiohttp
import psycopg

from tests.support.classroom import CHILDREN, Classroom
from tests.support.client import new_name
from tests.support.forms import Visitor

DEEDS = [
    "tap_a_name", "tap_a_name", "switch_player", "log_out", "sleep_or_wake", "open_own_table", "play", "play",
    "begin", "deal", "deal", "delete_during_a_deal", "pause", "carry_on", "finish", "end_lesson", "let_in",
    "seat_latecomer", "free_a_name", "time_passes",
]  # fmt: skip
LONGEST_FAULT = 40  # Seconds.
_INTERRUPTIONS = (aiohttp.ClientError, psycopg.OperationalError, psycopg.errors.ReadOnlySqlTransaction)


class Teacher:
    """A deed that a fault interrupts is not tried again, so whatever it left half done must mend itself."""

    async def open_the_room(self, visitors, urls, database, chance):
        """Before any fault. The tablets are spread over the servers."""
        servers, self._chance, self.problems = cycle(urls), chance, set()
        self.room = await Classroom.opened(
            lambda: visitors.enter_async_context(Visitor(next(servers))), database
        )
        await self.room.fill_a_lesson(chance)

    async def keep_teaching(self, crowd):
        while crowd.opens_matches:
            with suppress(*_INTERRUPTIONS):
                if len(self.room.children()) < CHILDREN:
                    await self.room.school.add([new_name()])
                await self.room.do(self._chance.choice(DEEDS), self._chance.random())
            with suppress(*_INTERRUPTIONS):
                self.problems.update(await self.room.problems(patience=LONGEST_FAULT))
            await asyncio.sleep(0.2)
        self.problems.update(await self.room.problems(patience=LONGEST_FAULT))
