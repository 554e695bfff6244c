"""All that the site holds about one player, as a download. Each feature gives its own part."""

from collections.abc import AsyncIterator

import msgspec

from games.accounts import export as accounts
from games.accounts.models import Player, by_shown_name
from games.accounts.viewers import Viewer
from games.groups import export as groups
from games.groups.models import Group
from games.journey import export as journey
from games.lessons import export as lessons
from games.lib.bridge import in_thread
from games.matches import export as matches
from games.moderation import export as moderation
from games.notices import export as notices
from games.puzzles import export as puzzles
from games.results import export as results
from games.screens import export as screens
from games.tournaments import export as tournaments

EXPORT_BATCH = 50
_PARTS = (
    accounts,
    groups,
    notices,
    matches,
    results,
    journey,
    puzzles,
    tournaments,
    lessons,
    screens,
    moderation,
)


def about(player: Player, reader: Viewer) -> dict[str, object]:
    """For the player, or for an adult who looks after them."""
    return {name: value for part in _PARTS for name, value in part.about(player, reader).items()}


async def as_json(player: Player, reader: Viewer) -> AsyncIterator[bytes]:
    """One JSON document, a batch of matches at a time. It holds no connection while the reader catches up."""
    yield msgspec.json.encode(await in_thread(about, player, reader))[:-1] + b',"matches":['
    ids: list[str] = await in_thread(
        list, player.seats.order_by("match_created_at").values_list("match", flat=True)
    )
    separator = b""
    for start in range(0, len(ids), EXPORT_BATCH):
        if batch := await in_thread(matches.as_json, ids[start : start + EXPORT_BATCH], reader):
            yield separator + batch
            separator = b","
    yield b"]}"


async def group_as_json(group: Group, reader: Viewer) -> AsyncIterator[bytes]:
    """Each child's own document, in one."""
    yield msgspec.json.encode({"group": group.name})[:-1] + b',"children":['
    children: list[Player] = await in_thread(list, group.children.order_by(by_shown_name()))
    for number, child in enumerate(children):
        yield b"," if number else b""
        async for part in as_json(child, reader):
            yield part
    yield b"]}"
