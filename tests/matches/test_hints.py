import pytest

from games.matches import hints
from tests.support.tables import Sitting


@pytest.mark.parametrize(
    ("hand", "reason"),
    [
        ("blue green", "Nothing fits. Draw a card!"),
        ("red", "Your last card. Play it and win!"),
        ("red-slap blue blue", "A SLAP gets rid of two cards."),
        ("red blue blue", "Only this card fits."),
        ("red-switch blue blue", "Pick Blue: you have that colour."),
        ("red-super blue", "Only this card fits. Take "),
    ],
)
async def test_a_hint_gives_a_reason_that_a_child_can_read(hand, reason):
    sitting = Sitting.dealt("red", [hand, "green green green purple"], bots=["easy"])

    assert (await hints.hint(sitting.table, 0))["reason"].startswith(reason)
