"""Tournaments among the chaos. Each round is asked for twice at once, as from two organisers' tabs."""

import asyncio
from collections import Counter

import psycopg

from games import engine
from games.matches.domain.points import from_cards
from tests.support.credit import was_theirs

PLAYERS, ROUNDS = 7, 2
_SEATS = """
    SELECT match.id, seat.player_id, seat.number, placement.round, not_arrived, cards,
        ARRAY(SELECT data FROM matches_move WHERE match_id = match.id ORDER BY version)
    FROM tournaments_tournament tournament JOIN matches_match match ON match.event = tournament.id
        JOIN matches_deal deal ON deal.match_id = match.id JOIN matches_seat seat ON seat.match_id = match.id
        LEFT JOIN tournaments_placement placement ON (placement.match_id, placement.seat) = (match.id, seat.number)
    WHERE key = %s
"""


class Organiser:
    def __init__(self, crowd):
        self._crowd, self._finished = crowd, []

    async def sign_up(self, database):
        """Before any fault, since it goes straight to the database."""
        self._headers = await self._crowd.new_guest()
        with psycopg.connect(database) as connection:
            connection.execute("UPDATE accounts_player SET is_guest = false")

    async def keep_organising(self):
        crowd = self._crowd
        guests = [await crowd.new_guest() for _ in range(PLAYERS)]
        by_id = {(await crowd.call("/me", None, each, method="GET"))["id"]: each for each in guests}
        while crowd.opens_matches:
            options = {"rounds": ROUNDS, "final": True, "rules": {"hand_size": 3}}
            made = await crowd.call("/tournaments", options, self._headers)
            path = f"/tournaments/{made['id']}"
            for guest in guests:
                await crowd.call("/tournaments/join", {"code": made["code"]}, guest)
            for number in range(1, ROUNDS + 2):
                asking = (crowd.call(f"{path}/rounds", {"round": number}, self._headers) for _ in range(2))
                tables = (await asyncio.gather(*asking))[0]["rounds"][-1]["tables"]
                await asyncio.gather(
                    *(crowd.play(each["match"], map(by_id.get, each["players"])) for each in tables)
                )
            self._finished.append(await crowd.call(path, None, self._headers, method="GET"))

    @property
    def tournaments(self):
        return len(self._finished)

    def audit(self, database):
        """Everything that is wrong, in words."""
        with psycopg.connect(database) as connection:
            return [
                f"tournament {told['id']}: {wrong}"
                for told in self._finished
                for wrong in _check(told, connection.execute(_SEATS, [told["id"]]).fetchall())
            ]


def _check(told, seats):
    points = Counter()
    for _match, player, number, _round, not_arrived, deal, moves in seats:
        game, has_played = engine.replay(deal, moves), was_theirs(player, number, 0, None, not_arrived, moves)
        points[player] += has_played * from_cards([len(hand) for hand in game.hands], game.winner, number)
    if told["status"] != "finished":
        yield f"is {told['status']}"
    if Counter(seat[3] for seat in seats) != {**dict.fromkeys(range(1, ROUNDS + 1), PLAYERS), ROUNDS + 1: 4}:
        yield "a round was not dealt exactly once"
    if {each["player"]: each["points"] for each in told["standings"]} != dict(points):
        yield "the standings do not follow from the records"
