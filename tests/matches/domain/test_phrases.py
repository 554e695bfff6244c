from functools import partial

import pytest

from games.lib.refusals import Refusal
from games.matches.domain import phrases
from tests.support.tables import Sitting

HANDS = ["red red swap blue", "red red green", "red purple"]


def say(sitting, player):
    sitting.do(partial(phrases.say, player=player, phrase="nice"))


def test_each_player_may_say_three_things_in_fifteen_seconds():
    sitting = Sitting.dealt("red", HANDS)
    for _ in range(3):
        say(sitting, 0)
        sitting.wait(1)

    with pytest.raises(Refusal) as refusal:
        say(sitting, 0)
    say(sitting, 1)
    sitting.wait(12)
    say(sitting, 0)

    assert (refusal.value.code, refusal.value.retry_after) == ("rate_limited", 12)
    assert [said["seat"] for said in sitting.view(2)["phrases"]] == [0, 0, 1, 0]


def test_bots_wait_longer_after_a_swap():
    sitting = Sitting.dealt("red", HANDS, bots=["easy", "easy"])
    sitting.play(0, "swap", target=2, color="red")

    sitting.wait(1.7)
    assert sitting.table.version == 1
    sitting.wait(0.1)
    assert sitting.table.version == 2
