"""A class, its tablets and its adults, who do whatever they are told in any order, through the pages."""

import asyncio
import random
import re
from collections import Counter

import psycopg

from tests.support.client import any_action, new_name
from tests.support.credit import was_theirs
from tests.support.devices import add_guest
from tests.support.school import School

CHILDREN, TABLETS = 8, 4
CHILDS_DEEDS = [
    "tap_a_name", "tap_a_name", "switch_player", "log_out", "leave", "sleep_or_wake", "open_own_table", "play",
    "play", "add_a_guest", "withdraw",
]  # fmt: skip
ADULTS_DEEDS = [
    "begin", "deal", "deal", "pause", "carry_on", "finish", "end_lesson", "hold_a_tournament", "end_tournament",
    "let_in", "seat_latecomer", "free_a_name", "delete_a_child", "delete_during_a_deal", "helper_goes",
    "private_tournament_loses_its_organiser",
]  # fmt: skip
DEEDS = [*CHILDS_DEEDS, *ADULTS_DEEDS, "time_passes"]

# Each finds what must never be, in the group %(group)s.
_WRONG = {
    "paused by an event that is not paused, or has nobody to run it": """
        SELECT match.id FROM matches_match match LEFT JOIN events_event event ON event.id = held_by
        LEFT JOIN tournaments_tournament tournament ON tournament.id = held_by
        WHERE match.ended_at IS NULL AND paused_by_organiser AND (
            event.paused_at IS NULL OR (tournament.id IS NOT NULL AND tournament.group_id IS NULL AND organiser_id IS NULL)
        )""",
    "open, though its event has ended": """
        SELECT match.id FROM matches_match match
        LEFT JOIN lessons_lesson lesson ON lesson.id IN (match.event, held_by)
        LEFT JOIN tournaments_tournament tournament ON tournament.id IN (match.event, held_by)
        WHERE match.group_id = %(group)s AND match.ended_at IS NULL
            AND coalesce(lesson.ended_at, tournament.ended_at) IS NOT NULL""",
    "open, with no deadline": "SELECT id FROM matches_match WHERE ended_at IS NULL AND due_at IS NULL",
    "two events have tables at once": """
        SELECT group_id FROM matches_match WHERE group_id = %(group)s AND ended_at IS NULL AND event IS NOT NULL
        GROUP BY group_id HAVING count(DISTINCT event) > 1""",
    "a kept-apart pair shares it": """
        SELECT one.match_id FROM accounts_separation JOIN matches_seat one ON one.player_id = first_id
        JOIN matches_seat other ON other.player_id = second_id AND other.match_id = one.match_id""",
    "a child is still logged in after the lesson": """
        SELECT login.player_id FROM accounts_login login JOIN accounts_player child ON child.id = player_id
        WHERE managed_by_id = %(group)s AND logged_out_at IS NULL
            AND NOT EXISTS (SELECT FROM lessons_lesson WHERE group_id = %(group)s AND ended_at IS NULL)""",
}
_CREDITED = """
    SELECT match.id, seat.player_id, seat.number, seat.joined_at, seat.left_at, not_arrived,
        ARRAY(SELECT data FROM matches_move WHERE match_id = match.id ORDER BY version)
    FROM matches_match match JOIN matches_seat seat ON seat.match_id = match.id
    WHERE match.group_id = %(group)s AND (
        points IS NOT NULL OR (winner = number AND bot IS NULL AND NOT won_by_stand_in)
        OR EXISTS (SELECT FROM results_outcome WHERE match_id = match.id AND results_outcome.seat = number)
    )
"""


class Classroom:
    @classmethod
    async def opened(cls, new_visitor, database):
        room = cls()
        room.database, room.new_visitor, room.errors, room.done = database, new_visitor, [], Counter()
        room.school = await School.founded(new_visitor, CHILDREN)
        room.adults = [room.school.teacher, await room.school.adult("manager")]
        room.tablets, room.asleep, room.guests = [], set(), []
        first, second = room.children()[:2]
        await room.school.teacher.submit(f"{room.school.path}apart/", first=first, second=second)
        assert room._sql("SELECT 1 FROM accounts_separation WHERE first_id = %s", min(first, second))
        await room.school.begin_lesson()
        for _ in range(TABLETS):
            room.tablets.append(tablet := await new_visitor())
            await tablet.open("/accounts/login/")
        return room

    async def do(self, deed, seed):
        """Then each tablet that is awake goes where its page would take it."""
        chance = random.Random(seed)
        await getattr(self, deed)(chance.choice(self.tablets), chance)
        self.done[deed] += 1
        await asyncio.gather(*(self._follow(each) for each in self.tablets if each not in self.asleep))

    async def problems(self, patience=8):
        """A table that has lost its organiser is released within seconds, so it waits for them to go."""
        for _ in range(10 * patience):
            if not (found := await asyncio.to_thread(self._stored_problems)):
                break
            await asyncio.sleep(0.1)
        for tablet, guest in self.guests:
            if f'value="{guest}"' not in (await tablet.open("/who/")).text:
                found.append(f"guest {guest} is lost")
        return self.errors + found

    # What children do.

    async def tap_a_name(self, tablet, chance):
        for (code,) in self._sql(
            "SELECT code FROM lessons_lesson WHERE group_id = %s AND ended_at IS NULL", self.school.id
        ):
            page = await self._open(tablet, f"/class/{code}/?another=yes")
            await self._press_one(tablet, page, "class", chance)

    async def switch_player(self, tablet, chance):
        await self._press_one(tablet, await self._open(tablet, "/who/"), "switch", chance)

    async def log_out(self, tablet, chance):
        await self._submit(tablet, "/accounts/logout/")

    async def leave(self, tablet, chance):
        for match, _player in self._seats_at(tablet)[:1]:
            await self._submit(tablet, f"/matches/{match}/leave/")

    async def sleep_or_wake(self, tablet, chance):
        self.asleep ^= {tablet}

    async def open_own_table(self, tablet, chance):
        if "id" in await tablet.api("/me"):
            await self._submit(tablet, "/")

    async def add_a_guest(self, tablet, chance):
        self.guests.append((tablet, await add_guest(tablet)))

    async def withdraw(self, tablet, chance):
        if key := self._tournament():
            await self._submit(tablet, f"/tournaments/{key}/withdraw/")

    async def play(self, _tablet, chance):
        for tablet in [each for each in self.tablets if each not in self.asleep] * 2:
            for match, player in self._seats_at(tablet):
                view = await tablet.api(f"/matches/{match}?as={player}")
                if view.get("legal"):
                    action = {
                        "id": new_name(),
                        "version": view["version"],
                        "action": any_action(view, chance),
                    }
                    await tablet.api(f"/matches/{match}/actions?as={player}", action)

    # What adults do.

    async def begin(self, _tablet, chance):
        await self._submit(chance.choice(self.adults), f"{self.school.path}lesson/begin/")

    async def deal(self, _tablet, chance):
        await self._on_the_board("deal", chance)

    async def pause(self, _tablet, chance):
        await self._on_the_board("pause", chance)

    async def carry_on(self, _tablet, chance):
        await self._on_the_board("resume", chance)

    async def finish(self, _tablet, chance):
        await self._on_the_board("finish", chance)

    async def let_in(self, _tablet, chance):
        await self._on_the_board("let-in", chance)

    async def seat_latecomer(self, _tablet, chance):
        await self._on_the_board("seat", chance)

    async def free_a_name(self, _tablet, chance):
        await self._on_the_board("release", chance)

    async def end_lesson(self, tablet, chance):
        await self._submit(chance.choice(self.adults), f"{self.school.path}lesson/end/")
        if chance.random() < 0.8:  # Little else can happen until there is another.
            self.errors += await self.problems()
            await self.fill_a_lesson(chance)

    async def fill_a_lesson(self, chance):
        await self.begin(None, chance)
        for tablet in [*self.tablets, *chance.sample(self.tablets, 2)]:
            await self.tap_a_name(tablet, chance)

    async def hold_a_tournament(self, _tablet, chance):
        adult = chance.choice(self.adults)
        made = await adult.api(
            "/tournaments", {"rounds": chance.randint(1, 2), "final": True, "group": self.school.id}
        )
        button = chance.choice(["begin", "begin", "begin", "deal"])
        await self._submit(adult, f"/tournaments/{made['id']}/board/{button}/", deals_seen=0)

    async def end_tournament(self, _tablet, chance):
        if key := self._tournament():
            await self._submit(chance.choice(self.adults), f"/tournaments/{key}/board/end/")

    async def delete_a_child(self, _tablet, chance):
        children = self.children()
        if len(children) > 4:
            self._sql(
                "UPDATE accounts_login SET password_given_at = now() WHERE password_given_at IS NOT NULL"
            )
            await self._submit(
                self.school.teacher, f"{self.school.path}children/{chance.choice(children[2:])}/delete/"
            )

    async def delete_during_a_deal(self, tablet, chance):
        async def soon():
            await asyncio.sleep(chance.uniform(0, 0.25))
            await self.delete_a_child(tablet, random.Random(chance.random()))

        await asyncio.gather(self.deal(tablet, chance), soon())

    async def helper_goes(self, _tablet, chance):
        if len(self.adults) > 1:
            await self._submit(self.adults.pop(), "/me/delete/")

    async def private_tournament_loses_its_organiser(self, _tablet, chance):
        organiser = await self.new_visitor()
        await organiser.sign_up()
        made = await organiser.api("/tournaments", {"rounds": 1})
        for _ in range(3):
            await self._submit(await self.new_visitor(), f"/join/{made['code']}/", name=new_name())
        await organiser.api(f"/tournaments/{made['id']}/rounds", {"round": 1})
        await self._submit(organiser, f"/tournaments/{made['id']}/board/pause/")
        await self._submit(organiser, "/me/delete/")

    async def time_passes(self, _tablet, chance):
        """The wait for latecomers ends, and the turn's clock runs out."""
        self._sql(
            "UPDATE matches_match SET begins_at = begins_at - interval '20 s', revision = revision + 1, due_at = now(),"
            " waiting_since = least(waiting_since, now() - interval '30 s') WHERE group_id = %s AND ended_at IS NULL",
            self.school.id,
        )
        await asyncio.sleep(1.2)  # The sweep comes once a second.

    async def _follow(self, tablet):
        page = await self._open(tablet, "/lesson/")
        if found := re.fullmatch(r"/matches/(\w+)/", page.path):
            for match, player in self._seats_at(tablet):
                if match == found[1]:
                    await tablet.api(f"/matches/{match}?as={player}")

    async def _on_the_board(self, button, chance):
        adult = chance.choice(self.adults)
        await self._press_one(adult, await self._open(adult, f"{self.school.path}lesson/"), button, chance)

    async def _press_one(self, visitor, page, route, chance):
        presses = [
            (action or form.action, [*form.fields, *sent])
            for form in page.forms
            for _words, sent, action in form.buttons
            if f"/{route}/" in (action or form.action)
        ]
        if presses:
            self._check(await visitor.send(chance.choice(presses)))

    async def _open(self, visitor, path):
        return self._check(await visitor.open(path))

    async def _submit(self, visitor, path, **fields):
        return self._check(await visitor.submit(path, **fields))

    def _check(self, page):
        if page.status in (405, 500):
            self.errors.append(f"{page.status} at {page.path}")
        return page

    def children(self):
        rows = self._sql(
            "SELECT id FROM accounts_player WHERE managed_by_id = %s ORDER BY id", self.school.id
        )
        return [child for (child,) in rows]

    def _tournament(self):
        query = (
            "SELECT key FROM tournaments_tournament WHERE group_id = %s AND ended_at IS NULL ORDER BY id DESC"
        )
        return next((key for (key,) in self._sql(query, self.school.id)), None)

    def _seats_at(self, tablet):
        return self._sql(
            "SELECT match_id, player_id FROM matches_seat JOIN accounts_login USING (player_id)"
            " WHERE is_open AND device_id = %s AND logged_out_at IS NULL ORDER BY match_created_at DESC",
            tablet.cookies.get("device"),
        )

    def _stored_problems(self):
        with psycopg.connect(self.database) as connection:
            group = {"group": self.school.id}
            found = [
                f"{row[0]}: {wrong}"
                for wrong, query in _WRONG.items()
                for row in connection.execute(query, group)
            ]
            return found + [
                f"{match}: player {player} has credit for a seat that was not theirs"
                for match, player, *seat in connection.execute(_CREDITED, group)
                if not was_theirs(player, *seat)
            ]

    def _sql(self, statement, *parameters):
        with psycopg.connect(self.database, autocommit=True) as connection:
            cursor = connection.execute(statement, parameters or None)
            return cursor.fetchall() if cursor.description else None
