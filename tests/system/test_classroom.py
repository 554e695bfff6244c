"""The deeds of a classroom, in any order. `CLASSROOMS` says how many classes to try."""

import asyncio
import os
import random
from contextlib import AsyncExitStack

import pytest
from hypothesis import HealthCheck, Phase, settings
from hypothesis import strategies as st
from hypothesis.stateful import RuleBasedStateMachine, initialize, invariant, rule, run_state_machine_as_test

from tests.support.classroom import DEEDS, Classroom
from tests.support.forms import Visitor
from tests.support.server import Server


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    variables = {"DATABASE_URL": new_database("classroom"), "SWAPSITE_RATE_LIMITS": "off"}
    with Server(tmp_path_factory.mktemp("classroom"), **variables) as server:
        yield server


def test_whatever_a_class_does_nothing_is_stuck_lost_or_wrongly_credited(server):
    class Deeds(RuleBasedStateMachine):
        @initialize(seed=st.integers())
        def open_the_room(self, seed):
            self.chance, self.visitors = random.Random(seed), AsyncExitStack()
            self.room = run(Classroom.opened(self.new_visitor, server.variables["DATABASE_URL"]))
            run(self.room.fill_a_lesson(self.chance))

        def new_visitor(self):
            return self.visitors.enter_async_context(Visitor(server.url))

        @rule(deed=st.sampled_from(DEEDS))
        def do(self, deed):
            """Hypothesis repeats itself, so every other deed is left to plain chance."""
            for each in (deed, self.chance.choice(DEEDS)):
                run(self.room.do(each, self.chance.random()))
                assert run(self.room.problems()) == [], each

        @invariant()
        def the_server_has_logged_no_error(self):
            assert "Traceback" not in server.output

        def teardown(self):
            if hasattr(self, "visitors"):
                run(self.visitors.aclose())

    loop = asyncio.new_event_loop()
    run = loop.run_until_complete
    try:
        # The server shuffles for itself, so a failure cannot be replayed to shrink it.
        how = settings(
            max_examples=int(os.environ.get("CLASSROOMS", 3)),
            stateful_step_count=20,
            phases=[Phase.generate],
            suppress_health_check=list(HealthCheck),
        )
        run_state_machine_as_test(Deeds, settings=how)
    finally:
        loop.close()
