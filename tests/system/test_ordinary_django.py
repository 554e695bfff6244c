"""The application runs on another ASGI server, with a middleware that it has never met."""

import asyncio
import random
from contextlib import AsyncExitStack

from tests.support.client import Caller
from tests.support.forms import Visitor


async def test_a_match_is_played_to_its_end_under_uvicorn(uvicorn, http):
    match, players = await Caller(http, uvicorn).table(
        2, bots=["easy"], bot_delay_ms=0, rules={"hand_size": 5}
    )

    async with AsyncExitStack() as stack:
        sockets = [await stack.enter_async_context(player.socket(match)) for player in players]
        await asyncio.gather(*(socket.play_to_the_end(random.Random(1)) for socket in sockets))

    assert (
        (await players[0].get(f"/matches/{match}/record"))["winner"] == sockets[1].view["winner"] is not None
    )


async def test_a_page_a_call_with_a_cookie_and_a_call_with_a_token_all_pass_through_it(uvicorn, http):
    programs_match, (program,) = await Caller(http, uvicorn).table(1, bots=["easy"])
    async with Visitor(uvicorn) as visitor:
        match = await visitor.play_now()
        answers = [
            await visitor.open(f"/matches/{match}/"),
            await visitor.open(f"/api/v1/matches/{match}"),
            await program.ask("GET", f"/matches/{programs_match}"),
        ]

    assert [(answer.status, answer.headers["X-Stamps"]) for answer in answers] == [(200, "2")] * 3


async def test_the_size_limit_holds_without_daphne(uvicorn, http):
    answer = await Caller(http, uvicorn).ask("POST", "/guests", {"name": "x" * 70_000})

    assert answer.refusal == (413, "too_large")
