"""The two calls that bank one reaction time, for a match that is played over days."""

import asyncio
import secrets
from datetime import datetime
from functools import partial

from games.accounts.viewers import Viewer
from games.engine.slap_race import Reaction
from games.lib.bridge import give_back_connection
from games.matches.actions.commits import commit_and_touch, commit_as_visitor
from games.matches.actions.visits import visit
from games.matches.domain import (
    banked_slaps,
    play,
    slap_round,
)


async def cue(match_id: str, viewer: Viewer) -> str:
    """Returns after a random wait. That return is the cue, and the try is spent."""
    banked_slaps.require_room(await visit(match_id, viewer), viewer.pk)
    await give_back_connection()  # A class may all be waiting here at once.
    await asyncio.sleep(secrets.choice(banked_slaps.WAIT_MS) / 1000)
    attempt = secrets.token_hex(6)
    await commit_and_touch(match_id, partial(banked_slaps.cue, player=viewer.pk, attempt=attempt))
    return attempt


async def answer(
    match_id: str, viewer: Viewer, attempt: str, ms: float, arrived_at: datetime
) -> Reaction | None:
    change = partial(
        banked_slaps.answer, player=viewer.pk, attempt=attempt, claim_ms=ms, arrived_at=arrived_at
    )
    table = await commit_as_visitor(match_id, viewer, change)
    return slap_round.counted(
        banked_slaps.find(table, viewer.pk, attempt), table.seats[play.seated(table, viewer.pk)]
    )
