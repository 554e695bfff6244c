"""What holds in every game, checked over seeded random play."""

import json
import random
import statistics
from itertools import islice, pairwise, product

import pytest

from games import engine
from games.engine.cards import CARDS
from tests.support.positions import all_cards, random_moves

pytestmark = pytest.mark.no_cover  # Tracing makes these three times slower.

SORTED_DECK = sorted(engine.DECK)
EVERY_TABLE_SIZE = pytest.mark.parametrize("seats", range(2, 11))


def games(seats, number):
    for seed in range(number):
        chance = random.Random(f"{seats} {seed}")
        deal = engine.shuffle_and_deal(seats, chance)
        yield deal, list(islice(random_moves(engine.begin(deal), chance), 20_000))


@EVERY_TABLE_SIZE
@pytest.mark.slow
def test_every_game_keeps_its_cards_never_sticks_ends_and_replays(seats):
    for deal, steps in games(seats, 250):
        *middle, last = (state for state, _ in steps)
        assert all(all_cards(state) == SORTED_DECK for state in [*middle, last])
        assert all(any(engine.legal(state, seat) for seat in range(seats)) for state in middle)
        assert last.phase == "over"
        assert [seat for seat, hand in enumerate(last.hands) if not hand] == [last.winner]
        record = json.loads(json.dumps({**deal, "moves": [move for _, move in steps]}))
        assert engine.replay(record, record["moves"]) == last


def conceivable_actions(seats):
    yield {"type": "draw"}
    yield {"type": "slap"}
    yield from ({"type": "choose_color", "color": color} for color in engine.COLORS)
    for card, color, direction, target in product(
        CARDS, [None, *engine.COLORS], [None, "left", "right"], [None, *range(-1, seats + 1)]
    ):
        choices = {"color": color, "direction": direction, "target": target}
        yield {"type": "play", "card": card} | {
            key: value for key, value in choices.items() if value is not None
        }


def is_accepted(state, seat, action):
    try:
        engine.apply(state, seat, action, random.Random(0))
    except engine.RuleError:
        return False
    return True


@pytest.mark.parametrize("seats", [2, 4, 10])
def test_exactly_the_legal_actions_are_accepted(seats):
    chance, actions = random.Random(seats), list(conceivable_actions(seats))
    for deal, steps in games(seats, 40):
        for state in [engine.begin(deal), steps[-1][0], *(state for state, _ in chance.sample(steps, 8))]:
            anyones = [action for seat in range(seats) for action in engine.legal(state, seat)]
            for seat in {state.turn, chance.randrange(-1, seats + 1)}:
                tried = anyones + actions[:6] + chance.sample(actions, 40)
                accepted = [action for action in tried if is_accepted(state, seat, action)]
                assert accepted == [action for action in tried if action in engine.legal(state, seat)]


def with_hidden_cards_shuffled(state, seat, chance):
    places = [
        state.draw_pile,
        state.discards,
        *(hand for other, hand in enumerate(state.hands) if other != seat),
    ]
    hidden = [card for place in places for card in place]
    chance.shuffle(hidden)
    draw_pile, discards, *hands = (tuple(hidden.pop() for _ in place) for place in places)
    if seat is not None:
        hands.insert(seat, state.hands[seat])
    return state._replace(draw_pile=draw_pile, discards=discards, hands=tuple(hands))


@EVERY_TABLE_SIZE
def test_a_view_does_not_depend_on_hidden_cards(seats):
    chance = random.Random(seats)
    for _, steps in games(seats, 120):
        for state, _ in chance.sample(steps, 8):
            seat = chance.choice([None, state.turn, *range(seats)])
            assert engine.view(with_hidden_cards_shuffled(state, seat, chance), seat) == engine.view(
                state, seat
            )


def figures_of(moves):
    """A draw and the play that it forces are one turn."""
    turns = [move for move in moves if move["type"] in ("play", "draw")]
    forced = sum(
        (first["type"], second["type"]) == ("draw", "play") and first["seat"] == second["seat"]
        for first, second in pairwise(turns)
    )
    return (
        len(turns) - forced,
        sum(move["type"] == "slap_result" for move in moves),
        any("reshuffled" in move for move in moves),
        moves[-1]["type"] == "slap_result",
    )


@pytest.mark.parametrize(
    ("seats", "turns", "turns_spread", "slap_rounds", "reshuffled", "won_by_gift"),
    [
        (2, 128, 116, 12.8, 0.33, 0.38),
        (3, 86, 66, 9.1, 0.18, 0.40),
        (4, 76, 48, 8.4, 0.13, 0.41),
        (6, 78, 33, 9.1, 0.15, 0.41),
        (10, 98, 24, 11.9, 0.99, 0.41),
    ],
)
@pytest.mark.slow
def test_random_play_gives_the_known_figures(
    seats, turns, turns_spread, slap_rounds, reshuffled, won_by_gift
):
    number = 500
    columns = list(
        zip(*(figures_of([move for _, move in steps]) for _, steps in games(seats, number)), strict=True)
    )

    known = [(turns, 0.5), (slap_rounds, 0.05), (reshuffled, 0.005), (won_by_gift, 0.005)]
    for column, (mean, rounding) in zip(columns, known, strict=True):
        standard_error = statistics.stdev(column) / number**0.5
        assert statistics.fmean(column) == pytest.approx(mean, abs=3.5 * standard_error + rounding)
    assert statistics.stdev(columns[0]) == pytest.approx(turns_spread, rel=0.12)
