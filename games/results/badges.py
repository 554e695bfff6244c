"""Things to be proud of."""

from collections.abc import Iterator, Sequence
from typing import NamedTuple

from django.utils.translation import gettext_lazy as _

from games import engine
from games.matches.domain.table import Table
from games.results.models import Standing


class Badge(NamedTuple):
    icon: str
    title: object
    how: object


BADGES = {
    "first_win": Badge("crown", _("Winner"), _("Win a match")),
    "gift": Badge("thanks", _("A present for you"), _("Win by giving your last card away")),
    "swap_finish": Badge("logo", _("Big finish"), _("Win with a SWAP as your last card")),
    "comeback": Badge("again", _("Never give up"), _("Win after holding 13 cards or more")),
    "quick_hands": Badge("palm", _("Quick hands"), _("Race five times in a match and never be last")),
    "whirlwind": Badge("bolt", _("Whirlwind"), _("Play two SUPER SWAPs in one match")),
    "party": Badge("people", _("Party"), _("Finish a match with six players or more")),
    "patience": Badge("moon", _("Slow and steady"), _("Finish a match over days")),
    "robot_tamer": Badge("bot", _("Robot tamer"), _("Win against a hard bot")),
    "hat_trick": Badge("nice", _("Three in a row"), _("Win three matches in a row")),
    "ten_wins": Badge("good_game", _("Champion"), _("Win ten matches")),
    "regular": Badge("smile", _("Big fan"), _("Play 25 matches")),
}


def for_a_match(table: Table, states: Sequence[engine.State], seat: int, won: bool) -> Iterator[str]:
    last, joined_at = table.moves[-1], table.seats[seat].joined_at
    moves = table.moves[joined_at:]
    rounds = [move for move in moves if move["type"] == "slap_result" and str(seat) in move["times"]]
    supers = [
        move
        for move in moves
        if move["type"] == "play" and move["seat"] == seat and "direction" in move and not move.get("cover")
    ]
    earned = {
        "gift": won and last["type"] == "slap_result",
        "swap_finish": won and last["type"] == "play" and (last["seat"], last["card"]) == (seat, "swap"),
        "comeback": won and any(len(state.hands[seat]) >= 13 for state in states[joined_at:]),
        "quick_hands": len(rounds) >= 5 and all(move["loser"] != seat for move in rounds),
        "whirlwind": len(supers) >= 2,
        "party": len(table.seats) >= 6,
        "patience": not table.is_live,
        "robot_tamer": won and any(each.bot == "hard" for each in table.seats),
    }
    return (name for name, is_earned in earned.items() if is_earned)


def for_a_career(standing: Standing) -> Iterator[str]:
    earned = {
        "first_win": standing.wins >= 1,
        "hat_trick": standing.best_streak >= 3,
        "ten_wins": standing.wins >= 10,
        "regular": standing.matches >= 25,
    }
    return (name for name, is_earned in earned.items() if is_earned)
