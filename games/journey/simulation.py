"""Plays a stop's match with a bot in the player's seat, and no table or clock."""

from itertools import islice

from games import bots, engine
from games.bots import self_play
from games.engine import slap_race
from games.engine.actions import TurnAction
from games.journey.goals import Played
from games.journey.stops import Stop

BEGINNER = bots.Character("easy", 900)  # Plays any card that fits.
GOOD_PLAYER = bots.Character("hard", 500)


def play(
    stop: Stop, deal: engine.Deal, player: bots.Character, chance: engine.Chance, most_moves: int
) -> tuple[int | None, Played]:
    """The winner, or None if the match was cut short, and its moves."""
    seats = [player, *(bots.CHARACTERS[face] for face in stop.opponents)]

    def choose(
        level: bots.Level, view: engine.SeatView, chance: engine.Chance, memory: bots.Memory | None
    ) -> TurnAction:
        return bots.choose(level, seats[view["you"] or 0].narrow(view), chance, memory)

    def settle(state: engine.State, chance: engine.Chance) -> tuple[engine.State, engine.Move]:
        racers = state.others(state.turn)
        times = {seat: slap_race.Reaction(seats[seat].reaction_ms(chance)) for seat in racers}
        return engine.settle_slap(state, slap_race.judge(racers, times, chance), chance)

    state, played = engine.begin(deal), []
    moves = self_play.moves_from(state, [each.level for each in seats], chance, choose, settle)
    for after, move in islice(moves, most_moves):
        played.append((state, move))
        state = after
    return state.winner, played
