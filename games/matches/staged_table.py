"""A table that is never stored, for a page that shows worked-out positions as a real match would."""

from django.utils import timezone

from games.accounts.avatars import ANIMALS
from games.accounts.models import Player
from games.matches.domain.table import Options, Seat, Table


def staged(player: Player | None, seats: int) -> Table:
    """The reader has seat 0, as player 0. Fox and Owl follow."""
    reader = player or Player(avatar="bunny")
    name = player.shown_name if player else str(ANIMALS["bunny"])
    own = Seat(0, name, reader.avatar, card_back=reader.card_back, table_color=reader.table_color)
    bots = [Seat(None, "", animal, "easy") for animal in ("fox", "owl")]
    now = timezone.now()
    return Table(
        id="",
        code="",
        options=Options(),
        seats=(own, *bots[: seats - 1]),
        owner=None,
        host=None,
        status="playing",
        created_at=now,
        touched_at=now,
        waiting_since=now,
    )
