"""What a match's page shows once it has ended."""

from collections.abc import Mapping
from typing import Any

from games.accounts import access
from games.accounts.viewers import Viewer
from games.engine.turn import moves_hands
from games.matches.domain.table import Table
from games.matches.views import rematch_offer
from games.results.views import celebration


def context(viewer: Viewer, table: Table, seats: list[dict[str, Any]]) -> dict[str, Any]:
    _add_logins(seats, viewer)
    states, winner = table.replay(), table.game.winner if table.game else None
    last: Mapping[str, Any] = {} if winner is None else table.moves[-1]
    shown = {
        "standings": sorted(seats, key=lambda seat: (seat["number"] != winner, seat["cards"])),
        "is_void": table.void,
        "won_unrated": winner is not None and is_unrated_win(table, winner),
        "is_rematch": table.former_dealer is not None,
        "won_by_gift": last.get("type") == "slap_result",
        "won_by_swap": moves_hands(last),
        "won_on_time": last.get("type") == "time_up",
        **celebration.context(table, states, viewer.player, seats),
    }
    if table.status == "finished" and viewer.pk in table.people and table.policy.has_host:
        shown["rematch"] = rematch_offer.offer(table, viewer)
    return shown


def is_unrated_win(table: Table, winner: int) -> bool:
    """`ratings.rate` gives a winner nothing for beating only those who hardly played."""
    others = (number for number in range(len(table.seats)) if number != winner)
    return table.options.rated and not table.void and not any(map(table.was_played, others))


def _add_logins(seats: list[dict[str, Any]], viewer: Viewer) -> None:
    """For links to the profiles that the viewer may open. A group's table shows a child by another name."""
    known = access.known_players(viewer).filter(pk__in=[seat["player"] for seat in seats])
    logins = dict(known.values_list("pk", "name"))
    for seat in seats:
        seat["login"] = logins.get(seat["player"])
