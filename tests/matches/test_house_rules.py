import asyncio
import random
from functools import partial

import pytest

from games import engine
from games.engine.house_rules import PRESETS
from games.matches.domain import play, seating
from tests.support.client import play_by_http
from tests.support.tables import Sitting

ANY_TIME = {"swap_any_time": True}


def swap(target):
    return {"type": "play", "card": "swap", "target": target, "color": "red"}


async def test_a_match_under_every_rule_is_played_recorded_and_replayed(anyone):
    rules = {"hand_size": 3, **PRESETS["wild"]}
    match, players = await anyone.table(1, bots=["hard", "medium"], bot_delay_ms=0, pace="async", rules=rules)

    await play_by_http(match, players, random.Random(1))

    record = await players[0].get(f"/matches/{match}/record")
    assert (record["rules"], len(record["hands"][0])) == (rules, 3)
    assert engine.replay(record, record["moves"]).winner == record["winner"]


@pytest.mark.parametrize("rules", [{"hand_size": 2}, {"hand_size": 11}, {"may_draw": "yes"}])
async def test_an_impossible_rule_is_named(anyone, rules):
    answer = await (await anyone.guest()).ask("POST", "/matches", {"rules": rules})

    assert answer.body["error"]["message"].startswith(f"rules.{next(iter(rules))}:")


async def test_two_swaps_at_once_make_one_move(rigging):
    match, players = await rigging.table("red", ["red red", "swap blue", "swap green"], rules=ANY_TIME)

    answers = await asyncio.gather(*(player.act(match, 0, swap(0)) for player in players[1:]))

    (late,) = (number for number, answer in enumerate(answers) if answer.status != 200)
    view = await players[1 + late].view(match)
    assert "Another SWAP came first" in answers[late].body["error"]["message"]
    assert (view["version"], "swap" in view["hand"]) == (1, True)


async def test_no_swap_out_of_turn_over_days(rigging):
    match, players = await rigging.table("red", ["red red-slap", "swap blue"], rules=ANY_TIME, pace="async")

    assert (await players[1].view(match))["legal"] == []
    assert (await players[1].act(match, 0, swap(0))).refusal == (409, "not_your_turn")


async def test_a_false_slap_draws_one_hidden_card_a_turn(rigging):
    match, (first, second) = await rigging.table(
        "red", ["red red", "blue"], draw="green", rules={"false_slap_draws": True}
    )

    for version in (0, 1):
        assert (await second.act(match, version, {"type": "slap", "ms": 0})).refusal == (409, "false_slap")

    view = await first.view(match, "?after=0")
    assert (view["turn"], view["moves"]) == (0, [{"seat": 1, "type": "penalty_draw"}])
    assert (await second.view(match))["hand"] == ["blue", "green"]


def test_a_bot_cuts_in_on_a_nearly_empty_hand_after_a_fair_wait():
    hands = ["red red", "red red green", "swap blue blue blue"]
    sitting = Sitting.dealt("red", hands, bots=["medium"], rules=ANY_TIME)
    sitting.play(0, "red")

    sitting.wait(2.6)
    assert sitting.table.version == 1
    sitting.wait(0.2)
    assert (sitting.last["seat"], sitting.last["target"]) == (2, 0)


def test_no_bot_cuts_in_before_a_persons_first_move():
    sitting = Sitting.dealt("red", ["red", "swap blue blue blue"], bots=["medium"], rules=ANY_TIME)

    sitting.wait(10)

    assert sitting.table.version == 0


@pytest.mark.parametrize(("openings", "waits_for"), [(1, 15), (5, 30)])
def test_bots_wait_while_a_person_chooses_but_not_for_ever(openings, waits_for):
    sitting = Sitting.dealt("red", ["red swap blue", "red red red"], bots=["easy"], rules=ANY_TIME)
    sitting.play(0, "red")

    for _ in range(openings):
        sitting.do(partial(play.set_choosing, player=0, is_open=True))
        sitting.wait(5)
    sitting.wait(waits_for - 5 * openings - 0.1)
    assert sitting.table.version == 1
    sitting.wait(0.2)
    assert sitting.table.version == 2


def test_closing_the_choices_lets_the_bots_go_on():
    sitting = Sitting.dealt("red", ["red swap blue", "red red red"], bots=["easy"], rules=ANY_TIME)
    sitting.play(0, "red")
    sitting.do(partial(play.set_choosing, player=0, is_open=True))
    sitting.wait(5)

    sitting.do(partial(play.set_choosing, player=0, is_open=False))

    assert sitting.table.version == 2


def test_against_bots_the_person_moves_first_whatever_is_turned_up():
    for seed in range(100):
        sitting = Sitting(1, ["easy"] * 3, seed)
        sitting.do(seating.start_with_the_host)
        sitting.wait(10)

        assert (sitting.table.version, sitting.table.state.turn) == (0, 0), seed


async def test_the_form_has_presets_and_a_first_game_is_quick(visitor):
    async def rules_of(match):
        return (await visitor.api(f"/matches/{match}"))["rules"]

    assert await rules_of(await visitor.play_now()) == {"hand_size": 5}
    assert await rules_of(await visitor.play_now()) == {}
    room = (await visitor.with_friends()).path
    for preset, rules in PRESETS.items():
        await visitor.submit(f"{room}options/", preset=preset)
        assert await rules_of(room.split("/")[2]) == rules


async def test_hints_are_for_games_against_bots_only(rigging):
    hands = ["swap red blue blue green green", "purple purple"]
    match, (alone,) = await rigging.table("blue-switch", hands, bots=["easy"])
    hint = await alone.post(f"/matches/{match}/hint")
    assert (hint["action"]["target"], "there are fewer" in hint["reason"]) == (1, True)

    match, (first, _) = await rigging.table("red", hands)
    assert (await first.ask("POST", f"/matches/{match}/hint")).refusal == (409, "illegal")
