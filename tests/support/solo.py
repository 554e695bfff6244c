"""Gets through the journey and the puzzles without leaving it to luck."""

from psycopg.types.json import Jsonb

from games.puzzles import collection, judging
from tests.support.client import eventually
from tests.support.positions import deal_of

# A puzzle whose cards ask for no choice: a first card that fails, the one that wins, and the last.
TWO_TAPS = ("p007", "purple-slap", "purple", "purple-slap")


def solution(puzzle_id):
    puzzle, actions = collection.find(puzzle_id), []
    while judging.judge(puzzle, actions).status == "playing":
        actions.append(judging.hint(puzzle, actions)[1])
    return actions


async def begin_stop(visitor, rigging, hands, key="swap", **typed):
    """The deal is replaced before the server first loads the match."""
    address, fields = (await visitor.open(f"/journey/stops/{key}/")).press("Play", **typed)
    page = await visitor.open(address, "POST", data=fields, allow_redirects=False)
    match = page.headers["Location"].split("/")[2]
    rigging.sql("UPDATE matches_deal SET cards = %s WHERE match_id = %s", Jsonb(deal_of("red", hands)), match)
    rigging.sql("UPDATE matches_match SET bot_delay_ms = 0 WHERE id = %s", match)
    return match


async def play_stop(visitor, rigging, hands, key="swap", **typed):
    """The player plays their first card, and someone must then win. Gives the result page."""
    match = await begin_stop(visitor, rigging, hands, key, **typed)
    await visitor.api(f"/matches/{match}")
    action = {"type": "play", "card": hands[0].split()[0]}
    await visitor.api(f"/matches/{match}/actions", {"id": "a", "version": 0, "action": action})

    async def has_ended():
        return (await visitor.api(f"/matches/{match}"))["status"] == "finished"

    await eventually(has_ended)
    return await visitor.open(f"/matches/{match}/")
