import json
import random
from itertools import product

import pytest

from games import engine
from games.bots.self_play import settle_by_lot
from games.engine.house_rules import HOUSE_RULES
from tests.engine.test_random_games import conceivable_actions, is_accepted, with_hidden_cards_shuffled
from tests.support.positions import all_cards, deal_of, hands, play, position

SWITCHES = [name for name, rule in HOUSE_RULES.items() if not rule.numbers]

CHANCE = random.Random(0)
DRAW = {"type": "draw"}


def under(rule, *arguments, **more):
    return position(*arguments, **more)._replace(rules={rule: True})


def test_may_draw_allows_one_draw_and_then_only_the_card_drawn():
    game = under("may_draw", "red", ["red swap", "blue"], draw="red-slap green")

    game, _ = engine.apply(game, 0, DRAW, CHANCE)

    assert engine.legal(game, 0) == [{"type": "play", "card": "red-slap"}]


def test_may_draw_ends_the_turn_on_a_card_that_does_not_fit():
    game, _ = engine.apply(under("may_draw", "red", ["red", "blue"], draw="green"), 0, DRAW, CHANCE)

    assert (game.turn, hands(game)[0]) == (1, "green red")


@pytest.mark.parametrize(
    ("card", "choices", "winner"),
    [
        ("swap", {"target": 2, "color": "blue"}, 2),
        ("red-super", {"direction": "left"}, 1),
        ("red-super", {"direction": "right"}, 2),
        ("red-switch", {}, 0),
        ("red-slap", {}, 0),
    ],
)
def test_a_last_card_that_acts_gives_the_win_to_whoever_gets_the_empty_hand(card, choices, winner):
    assert play(under("last_card_acts", "red", [card, "blue", "green"]), card, **choices).winner == winner


def test_play_goes_on_from_the_left_of_a_swap_out_of_turn_but_never_in_a_slap_round():
    game = under("swap_any_time", "red", ["red-slap red", "blue", "swap red", "green"])
    swap = {"type": "play", "card": "swap", "target": 1, "color": "green"}

    after, _ = engine.apply(game, 2, swap, CHANCE)

    assert (after.turn, hands(after)[1:3]) == (3, ["red", "blue"])
    assert not is_accepted(game, 2, {"type": "play", "card": "red"})
    assert not is_accepted(play(game, "red-slap"), 2, swap)


def test_a_false_slap_draws_once_a_turn_and_leaves_the_turn():
    game, move = engine.penalise(
        under("false_slap_draws", "red", ["red red", "blue"], draw="swap"), 1, CHANCE
    )

    assert (game.turn, move) == (0, {"seat": 1, "type": "penalty_draw", "card": "swap"})
    assert ["card" in engine.seen_by(move, seat) for seat in (0, 1)] == [False, True]
    assert [engine.owes_penalty(game, seat) for seat in (0, 1)] == [True, False]
    assert engine.owes_penalty(play(game, "red"), 1)


@pytest.mark.parametrize(
    ("rules", "named"),
    [({"jokers": True}, "jokers"), ({"hand_size": 11}, "hand_size"), ({"may_draw": 1}, "may_draw")],
)
def test_a_bad_rule_is_named(rules, named):
    with pytest.raises(engine.RuleError, match=named):
        engine.shuffle_and_deal(4, CHANCE, rules=rules)
    with pytest.raises(engine.BadRecord, match=named):
        engine.begin(deal_of("red", ["red", "blue"]) | {"rules": rules})


def any_step(state, chance):
    seat = chance.randrange(len(state.hands))
    if state.phase == "slap":
        return settle_by_lot(state, chance)
    if chance.random() < 0.03 and engine.owes_penalty(state, seat):
        return engine.penalise(state, seat, chance)
    seat = seat if engine.legal(state, seat) else state.turn
    return engine.apply(state, seat, chance.choice(engine.legal(state, seat)), chance)


@pytest.mark.parametrize("switches", list(product([False, True], repeat=len(SWITCHES))))
@pytest.mark.no_cover
def test_every_combination_keeps_its_cards_hides_them_ends_and_replays(switches):
    for size, seats in product(range(3, 11), (2, 3, 10)):
        rules = {"hand_size": size, **dict(zip(SWITCHES, switches, strict=True))}
        chance, moves = random.Random(f"{rules} {seats}"), []
        deal = engine.shuffle_and_deal(seats, chance, rules=rules)
        state, actions = engine.begin(deal), list(conceivable_actions(seats))
        assert {len(hand) for hand in state.hands} == {size}
        while state.phase != "over" and len(moves) < 50_000:
            state, move = any_step(state, chance)
            moves.append(move)
            if len(moves) % 10 == 0:
                seat = chance.randrange(seats)
                legal, shuffled = engine.legal(state, seat), with_hidden_cards_shuffled(state, seat, chance)
                assert all_cards(state) == sorted(engine.DECK)
                assert engine.view(shuffled, seat) == engine.view(state, seat)
                for action in legal[:3] + chance.sample(actions, 5):
                    assert is_accepted(state, seat, action) == (action in legal)
        assert [seat for seat, hand in enumerate(state.hands) if not hand] == [state.winner]
        assert engine.replay(*json.loads(json.dumps([deal, moves]))) == state
