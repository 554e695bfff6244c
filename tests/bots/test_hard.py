import doctest
import random
import subprocess
import sys
from pathlib import Path

import pytest

from games import bots, engine
from games.engine.house_rules import PRESETS
from games.matches.domain import bot_moves
from swapsite.cli import simulate
from tests.engine.test_house_rules import any_step
from tests.support.positions import deal_of
from tests.support.tables import Sitting


def fits(cards, slots):
    """Whether each card can have a slot of its own."""
    holder = {}

    def place(card, tried):
        for slot, may_be in enumerate(slots):
            if cards[card] in may_be and slot not in tried:
                tried.add(slot)
                if slot not in holder or place(holder[slot], tried):
                    holder[slot] = card
                    return True
        return False

    return len(cards) == len(slots) and all(place(card, set()) for card in range(len(cards)))


@pytest.mark.parametrize("rules", [*PRESETS.values(), {"false_slap_draws": True, "swap_any_time": True}])
@pytest.mark.parametrize("seats", [2, 4, 10])
def test_memory_never_rules_out_the_truth(seats, rules):
    chance = random.Random(seats)
    for _ in range(8):
        state = engine.begin(engine.shuffle_and_deal(seats, chance, rules=rules))
        memory = bots.Memory(engine.view(state, 0))
        for _ in range(200):
            state, move = any_step(state, chance)
            memory.observe(engine.seen_by(move, 0), engine.view(state, 0))
            assert all(map(fits, state.hands, memory.hands))
            assert min(memory.unplaced().values()) >= 0
            if state.phase == "over":
                break


def test_it_knows_the_hand_that_it_passed_on_even_after_a_restart():
    sitting = Sitting.dealt("red", ["swap blue green", "purple purple", "red"])
    sitting.play(0, "swap", target=1, color="blue")
    bot_moves.memory_of(sitting.table, 0)
    sitting.play(1, "blue")
    carried_on = bot_moves.memory_of(sitting.table, 0).hands

    bot_moves._memories.clear()

    assert bot_moves.memory_of(sitting.table, 0).hands == carried_on
    assert (carried_on[1], len(carried_on[2][0])) == ([{"green"}], 17)


def test_it_does_not_call_the_colour_of_a_last_card_that_it_knows():
    sitting = Sitting.dealt("red", ["swap green blue", "red-switch green green blue blue"])
    sitting.play(0, "swap", target=1, color="blue")
    sitting.play(1, "blue")
    sitting.table = sitting.table.replace(game=sitting.table.state._replace(color="red"))

    assert bot_moves.choose(sitting.table, 0, "hard", random.Random(0))["color"] != "green"


@pytest.mark.parametrize("level", bots.LEVELS)
def test_a_choice_does_not_change_when_the_hidden_cards_do(level):
    own = "swap red red red-switch blue-super green"
    for seed in range(30):
        chance, choices = random.Random(seed), []
        for _ in range(4):
            deck = [card for card in deal_of("red", [own])["draw_pile"] if card[0] in "gbp"]
            chance.shuffle(deck)
            sitting = Sitting.dealt(
                "red", [own, " ".join(deck[:4]), " ".join(deck[4:7])], draw=" ".join(deck[7:9])
            )
            sitting.play(0, "red")
            for other in (1, 2):
                sitting.act(other, {"type": "draw"})
            choices.append(bot_moves.choose(sitting.table, 0, level, random.Random(seed)))
        assert choices == choices[:1] * 4


def test_hard_beats_medium():
    assert simulate.tally(["hard", "medium"], {}, 400, seed=0).wins[0] > 220


def test_bots_finish_wild_games():
    assert None not in simulate.tally(["hard", "medium", "easy"], PRESETS["wild"], 60, seed=0).wins


def test_simulate_compares_rule_sets_and_names_a_bad_one(capsys):
    simulate.main(["hard", "easy", "--games", "20", "--rules", "quick", "--rules", '{"may_draw": true}'])
    assert capsys.readouterr().out.count("hard    wins") == 2
    with pytest.raises(SystemExit):
        simulate.main(["hard", "easy", "--rules", '{"jokers": true}'])
    assert "no house rule called jokers" in capsys.readouterr().err


def test_the_manuals_examples_run():
    result = doctest.testfile(str(Path(__file__).parents[2] / "docs/bots.md"), module_relative=False)

    assert (result.failed, result.attempted > 5) == (0, True)


def test_the_engine_and_the_bots_import_without_django():
    script = "import sys; sys.modules['django'] = None; import games.engine, games.bots"

    assert subprocess.run([sys.executable, "-c", script], check=False).returncode == 0
