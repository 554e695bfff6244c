"""Seeded fuzzing of socket messages and records. Class lists have theirs in tests/groups."""

import json
import random

from hypothesis import given
from hypothesis import strategies as st

from games.matches.domain import record_checks
from tests.support.mutations import mutated
from tests.support.server import ROOT

RECORD = json.loads((ROOT / "tests/fixtures/record-1.json").read_text())
ROUNDS = 2000
ACTIONS = [
    {"type": "play", "card": "swap", "target": 1, "color": "red"},
    {"type": "play", "card": "red-super", "direction": "left"},
    {"type": "slap", "ms": 300},
    {"type": "draw"},
]


async def test_every_socket_message_gets_an_answer_or_is_ignored(rigging):
    hands = ["swap red-super red red-slap red", "swap red red", "swap red red"]
    match, (player, *_others) = await rigging.table("red", hands, turn_seconds=None)
    chance = random.Random(1)

    async with player.socket(match) as socket:
        for number in range(ROUNDS):
            message = {"type": "action", "id": str(number), "version": socket.view["version"]}
            await socket.raw.send_json(mutated(message | {"action": chance.choice(ACTIONS)}, chance))
            await socket.raw.send_json({"type": "ping", "n": f"after {number}"})
            while (await socket.until("pong"))["n"] != f"after {number}":
                pass

    assert {"invalid", "illegal"} <= {message.get("code") for message in socket.heard}


def test_a_changed_record_is_judged_and_never_crashes_the_judge():
    chance = random.Random(1)

    def changed():
        if chance.random() < 0.5:
            return mutated(RECORD, chance)
        return RECORD | {"moves": mutated(RECORD["moves"], chance)}

    faults = [record_checks.first_error(changed()) for _ in range(ROUNDS)]

    assert sum(isinstance(fault, str) for fault in faults) > ROUNDS / 2


@given(st.binary() | st.text('{}[]",: \n1e-\\u\ufeff').map(str.encode))
def test_any_bytes_give_records_or_a_reason(content):
    try:
        found = list(record_checks.records_in(content))
    except ValueError as error:
        found = [str(error)]

    assert all(record_checks.first_error(each) for each in found)
