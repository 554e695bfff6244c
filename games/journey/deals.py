"""Deals that favour a beginner. Only the shuffle is chosen: the match itself is played honestly."""

from collections.abc import Callable
from itertools import islice

from games import engine
from games.engine.cards import COLOR_OF, KIND_OF, matches
from games.engine.chance import shuffled
from games.engine.house_rules import FULL_HAND
from games.journey import simulation
from games.journey.goals import PLAYER, has_a_race
from games.journey.stops import Stop

MOST_SHUFFLES = 60
MOVES_PER_CARD = 2  # A trial that takes longer counts as lost, which also keeps the matches short.
DRAWS_OF_KNOWN_CARDS = 8
DRAWS_WITH_NO_SWAP = 2  # The first of those, at a stop that is about a card.
CHANGERS_LEAD = 6  # The cards that change the colour lie near the top of the draw pile.


def deal(stop: Stop, chance: engine.Chance, losses: int = 0) -> engine.Deal:
    """Shuffles until a simulated beginner wins enough trials in a row. Each loss asks for one more."""
    wanted, tried = stop.trials + losses, []
    for _ in range(MOST_SHUFFLES):
        candidate = _shuffle(stop, chance)
        wins = next((won for won in range(wanted) if not _is_won(stop, candidate, chance)), wanted)
        if wins == wanted:
            return candidate
        tried.append((wins, candidate))
    return max(tried, key=lambda each: each[0])[1]


def _is_won(stop: Stop, candidate: engine.Deal, chance: engine.Chance) -> bool:
    most_moves = MOVES_PER_CARD * sum(map(len, candidate["hands"]))
    winner, played = simulation.play(stop, candidate, simulation.BEGINNER, chance, most_moves)
    has_met_the_new_card = stop.goal.is_met(played) or not stop.is_about_a_card
    return winner == PLAYER and has_met_the_new_card and (has_a_race(played) or not stop.is_about_racing)


def _shuffle(stop: Stop, chance: engine.Chance) -> engine.Deal:
    """The player goes first, on a plain card."""
    deck, size = list(shuffled(engine.DECK, chance)), stop.rules.get("hand_size", FULL_HAND)

    def take(count: int, is_wanted: Callable[[engine.Card], bool] = bool) -> list[engine.Card]:
        cards = list(
            islice((card for card in deck if KIND_OF[card] in stop.kinds and is_wanted(card)), count)
        )
        for card in cards:
            deck.remove(card)
        return cards

    [top] = take(1, lambda card: KIND_OF[card] == "plain")
    own = take(1, lambda card: KIND_OF[card] == stop.given and matches(card, COLOR_OF[top]))
    own += take(stop.fitting, lambda card: COLOR_OF[card] == COLOR_OF[top])
    slap = take(stop.is_about_racing, lambda card: card == f"{COLOR_OF[top]}-slap")  # For the next player.
    chosen = [own, slap, *([] for _ in stop.opponents[1:])]
    # An opponent with a SWAP could take the new card away before the player has tried it.
    kept_back = ("swap",) if stop.is_about_a_card else ()
    hands = [sorted(cards + take(size - len(cards), lambda card: card not in kept_back)) for cards in chosen]
    # Hands grow while nobody can change the colour, and a match can then go on for hundreds of moves.
    deck.sort(
        key=lambda card: (
            chance.choice(range(1000)) * (1 if KIND_OF[card] in ("swap", "switch") else CHANGERS_LEAD)
        )
    )
    first_draws = take(DRAWS_WITH_NO_SWAP, lambda card: card not in kept_back)
    first_draws += take(DRAWS_OF_KNOWN_CARDS - DRAWS_WITH_NO_SWAP)
    return {
        "dealer": len(hands) - 1,
        "hands": hands,
        "top": top,
        "draw_pile": first_draws + deck,
        "rules": stop.rules,
    }
