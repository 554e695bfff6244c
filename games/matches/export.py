"""This feature's part of a player's data."""

import msgspec

from games.accounts import viewers
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.matches import access
from games.matches.domain import player_view, records
from games.matches.domain.table import Table
from games.matches.models import Match, Phrase
from games.matches.storage import repository


def about(player: Player, reader: Viewer) -> dict[str, object]:
    return {
        "requests_to_join": list(player.join_requests.values("asked_at", "is_refused")),
        "points": dict(player.seats.exclude(points=None).values_list("match", "points")),
        "invitations": list(
            access.invitations_to(viewers.of(player)).values("match", "sender__name", "sent_at")
        ),
        "watched_by_code": list(
            Match.objects.filter(watchers__contains=[player.pk]).values_list("id", flat=True)
        ),
        "results_not_seen": list(player.unseen_results.values_list("match", flat=True)),
        "phrases": list(Phrase.objects.filter(player=player).values("match", "phrase", "at")),
    }


def as_json(ids: list[str], reader: Viewer) -> bytes:
    """A running match shows only what its reader may see."""
    return b",".join(
        msgspec.json.encode(records.record(table) if table.has_ended else _running(table, reader))
        for table in repository.load_tables(ids)
        if table.has_ended or access.may_see(reader, table)
    )


def _running(table: Table, reader: Viewer) -> player_view.View:
    has_own_cards = access.seat_to_read_from(reader, table) is not None
    return player_view.view(table, reader.pk if has_own_cards else None, ())
