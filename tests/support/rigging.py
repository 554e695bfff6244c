"""Reaches into the shared server's database, to set up what chance or time would take too long to."""

import psycopg
from psycopg.types.json import Jsonb

from tests.support.client import eventually
from tests.support.positions import deal_of


class Rigging:
    def __init__(self, database_url, caller):
        self._url, self._caller = database_url, caller

    def sql(self, statement, *parameters):
        with psycopg.connect(self._url, autocommit=True) as connection:
            cursor = connection.execute(statement, parameters)
            return cursor.fetchall() if cursor.description else None

    async def table(self, top, hands, *, draw="", bots=(), **options):
        """A started match with this deal. Bots take the last seats, and seat 0 starts."""
        match, players = await self._caller.table(
            len(hands) - len(bots), start=False, seats=len(hands), **options
        )
        for level in bots:
            await players[0].post(f"/matches/{match}/bots", {"level": level})
        await self.deal(match, top, hands, draw=draw, rules=options.get("rules"))
        await eventually(lambda: self._is_dealt(match, players[0]))
        return match, players

    async def deal(self, match, top, hands, *, draw="", rules=None):
        async def are_all_seated():
            return len(self.sql("SELECT 1 FROM matches_seat WHERE match_id = %s", match)) == len(hands)

        await eventually(are_all_seated)  # A page may still be sending the form that adds the last bot.
        deal = deal_of(top, hands, draw=draw) | {"rules": rules or {}}
        self.sql("INSERT INTO matches_deal VALUES (%s, %s)", match, Jsonb(deal))
        self.change(match, "status = 'playing', started_at = now(), waiting_since = now()")

    async def finish(self, match, host, seats):
        """The visitor in seat 0 of a waiting table wins with the first move."""
        await self.deal(match, "red", ["red", *["green"] * (seats - 1)])
        await host.api(f"/matches/{match}?after=1")
        move = {"id": "a", "version": 0, "action": {"type": "play", "card": "red"}}
        assert (await host.api(f"/matches/{match}/actions", move))["status"] == "finished"

    def change(self, match, assignments):
        """The sweep finds the match due, and the server finds that its copy is out of date."""
        self.sql(
            f"UPDATE matches_match SET {assignments}, revision = revision + 1, due_at = now() WHERE id = %s",
            match,
        )

    async def _is_dealt(self, match, player):
        # Having seen a later version makes the server look again at once.
        return (await player.view(match, "?after=1"))["status"] != "waiting"
