"""A tournament that programs play in, through the API."""

import asyncio
import random

from games import engine
from tests.support.client import play_by_http

SHORT = {"hand_size": 3}


class Contest:
    @classmethod
    async def opened(cls, organiser, anyone, players, **options):
        """`organiser` is a visitor with an account."""
        contest = cls()
        made = await organiser.api("/tournaments", {"rounds": 1, "rules": SHORT, **options})
        contest.organiser, contest.id, contest.code = organiser, made["id"], made["code"]
        contest.call, contest.page = f"/tournaments/{contest.id}", f"/tournaments/{contest.id}/"
        contest.players = {}
        for _ in range(players):
            await contest.enter(await anyone.guest())
        return contest

    async def enter(self, player):
        assert await player.post("/tournaments/join", {"code": self.code}) == {"id": self.id}
        self.players[player.id] = player
        return player

    async def view(self):
        return await self.organiser.api(self.call)

    async def deal(self, number):
        return (await self.organiser.api(f"{self.call}/rounds", {"round": number}))["rounds"][-1]["tables"]

    async def press(self, button, **fields):
        return await self.organiser.submit(f"{self.page}board/{button}/", **fields)

    async def arrive(self, tables):
        for table in tables:
            for player in table["players"]:
                await self.players[player].view(table["match"])

    async def finish_early(self, number):
        """Deals a round, lets everyone come, and calls time."""
        await self.arrive(tables := await self.deal(number))
        await self.press("finish")
        return tables

    async def play(self, tables):
        seated = [(each["match"], [self.players[player] for player in each["players"]]) for each in tables]
        await asyncio.gather(*(play_by_http(match, players, random.Random(1)) for match, players in seated))


def points_in(record):
    """By player, from a match's record, as the docs define them."""
    hands, winner = engine.replay(record, record["moves"]).hands, record["winner"]
    points = {}
    for number, seat in enumerate(record["seats"]):
        others = [len(hand) for other, hand in enumerate(hands) if other not in (number, winner)]
        total = sum(
            12 if number == winner or each > len(hands[number]) else 6 * (each == len(hands[number]))
            for each in others
        )
        if not seat["bot"] and not record["void"]:
            points[seat["player"]] = total / (len(hands) - 1) if seat["left_at"] is None else 0
    return points
