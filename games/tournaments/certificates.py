"""A certificate for each player of a tournament."""

from typing import NamedTuple

from games.lib import alphabets
from games.matches.storage import repository
from games.results import achievements
from games.results.praise import praise
from games.tournaments import plans, standings
from games.tournaments.models import Tournament
from games.tournaments.standings import Standing


class Certificate(NamedTuple):
    standing: Standing
    is_on_the_podium: bool
    praise: str


def of(tournament: Tournament, only_player: int | None = None) -> list[Certificate]:
    """For those who played. By name, so that the pile shows nobody as last."""
    ranked = standings.of(tournament)
    podium = standings.podium(ranked)
    wanted = [
        each for each in ranked if each.player and each.results and only_player in (None, each.player.pk)
    ]
    dealt = (
        plans.placements(tournament)
        .filter(entry__in=[each.entry for each in wanted], counts=True)
        .exclude(match=None)
    )
    seats = list(dealt.values_list("entry", "match", "seat"))
    tables = {
        table.id: table for table in repository.load_tables(list({match for _entry, match, _seat in seats}))
    }
    withdrawn = set(tournament.entries.exclude(withdrawn_by="").values_list("pk", flat=True))
    return [
        Certificate(
            each,
            each in podium,
            praise(
                achievements.best(
                    ((tables[match], seat) for entry, match, seat in seats if entry == each.entry),
                    has_given_up=each.entry in withdrawn,
                )
            ),
        )
        for each in alphabets.sorted_by(wanted, lambda each: each.name)
    ]
