"""`swapsite simulate`: bots against each other, with no database."""

import argparse
import json
import math
import random
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple, cast

from tqdm import tqdm

from games import engine
from games.bots import LEVELS, Level, self_play
from games.engine import house_rules


class Results(NamedTuple):
    wins: Counter[int | None]  # By place in the list of bots. None counts games that were cut short.
    games: int
    moves: int

    def share(self, place: int) -> str:
        """With Wilson's 95% interval."""
        won, spread = self.wins[place] / self.games, 1.96**2 / self.games
        margin = math.sqrt(spread * won * (1 - won) + spread**2 / 4)
        low, high = (max(0, won + spread / 2 + sign * margin) / (1 + spread) for sign in (-1, 1))
        return f"{won:.1%} ({low:.1%} to {high:.1%})"


def tally(bots: Sequence[Level], rules: engine.Rules, games: int, seed: int) -> Results:
    """The bots move one seat round after each game."""
    chance, wins, moves = random.Random(seed), Counter[int | None](), 0
    for game in tqdm(range(games), unit="game", leave=False, disable=None):
        shift = game % len(bots)
        winner, length = self_play.play([*bots[shift:], *bots[:shift]], rules, chance)
        wins[None if winner is None else (winner + shift) % len(bots)] += 1
        moves += length
    return Results(wins, games, moves)


def main(arguments: list[str]) -> None:
    parser = argparse.ArgumentParser(prog="swapsite simulate", description="Plays bots against each other.")
    parser.add_argument("bots", nargs="+", choices=LEVELS, help="one level for each seat")
    parser.add_argument("--games", type=int, default=1000, help="for each rule set (default: 1000)")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument(
        "--rules",
        type=_rule_set,
        action="append",
        help="classic, quick, wild, or house rules as JSON. Repeat it to compare rule sets",
    )
    asked = parser.parse_args(arguments)
    if not engine.MIN_SEATS <= len(asked.bots) <= engine.MAX_SEATS:
        parser.error(f"name {engine.MIN_SEATS} to {engine.MAX_SEATS} bots, not {len(asked.bots)}")
    if asked.games < 1:
        parser.error("--games must be 1 or more")
    for rules in asked.rules or [{}]:
        result = tally(asked.bots, rules, asked.games, asked.seed)
        print(f"{_title(rules)}: {result.games} games, {result.moves / result.games:.0f} moves a game")
        for place, level in enumerate(asked.bots):
            print(f"  {level:7} wins {result.share(place)}")
        if result.wins[None]:
            print(f"  {result.wins[None]} games did not end")


def _title(rules: engine.Rules) -> str:
    presets = (name.title() for name, preset in house_rules.PRESETS.items() if preset == rules)
    return next(presets, f"Rules {json.dumps(rules)}")


def _rule_set(text: str) -> engine.Rules:
    try:
        rules = house_rules.PRESETS[text.lower()] if text.lower() in house_rules.PRESETS else json.loads(text)
        house_rules.check(rules)
    except (ValueError, AttributeError):
        raise argparse.ArgumentTypeError("give classic, quick, wild or a JSON object") from None
    except engine.RuleError as error:
        raise argparse.ArgumentTypeError(str(error)) from None
    return cast(engine.Rules, rules)
