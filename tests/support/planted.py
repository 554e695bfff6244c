"""One of each kind of visitor, with names and cards planted where only some of them may find them."""

import re
from contextlib import suppress

import aiohttp

from tests.support.client import new_name
from tests.support.devices import add_guest, current, tap_face
from tests.support.school import School, adopt, cards_on

OWN_CARD, STRANGERS_CARD, LEFT_CARD = "purple-super", "green-super", "red-super"
_HAS_CARDS_OF_ITS_OWN = (
    "/start",
    "/learn/",
    "/puzzles/",
    "/api/v1/puzzles",
    "/api/v1/docs",
    "/api/v1/openapi",
)
GROUP = "seated child adopted manager moderator"


class World:
    @classmethod
    async def planted(cls, new_visitor, administrator, rigging):
        world = cls()
        world.leaks, world.seen, world.running = [], set(), []
        school = world.school = await School.founded(new_visitor, 2)
        kinds = ("anonymous", "screen", "guest", "stranger", "moderator", "adopted")
        people = world.people = {kind: await new_visitor() for kind in kinds}
        await people["anonymous"].open("/accounts/login/")
        await add_guest(people["guest"])
        await people["stranger"].sign_up()
        await people["moderator"].log_in(administrator)
        await add_guest(people["adopted"])
        people |= {"former": await school.adult(), "beside": await school.child(1), "manager": school.teacher}
        people |= {"child": await school.child(), "seated": await school.adult()}
        await tap_face(people["beside"], await add_guest(people["beside"]))

        await world._deal(rigging, "stranger", STRANGERS_CARD, "adopted", visibility="public")
        await world._deal(rigging, "child", OWN_CARD, "former")
        await people["stranger"].api("/matches", {"visibility": "public", "pace": "async"})
        card = cards_on(await adopt(school, people["adopted"], name_in_group := new_name()))
        await people["adopted"].log_in(*card.popitem())
        await school.teacher.submit(f"{school.path}adults/remove/", player=await current(people["former"]))
        code = re.search(r'id="code"[^>]*>(\w+)', (await people["screen"].open("/tv/")).text)[1]
        await people["child"].api("/screens/pair", {"code": code, "match": world.running[1]})
        await people["screen"].open("/accounts/login/")

        world.names = {kind: (await people[kind].api("/me"))["name"] for kind in ("child", "stranger")}
        world.child = await current(people["child"])
        world.may_know = {
            world.names["child"]: f"{GROUP} screen",
            name_in_group: GROUP,
            world.names["stranger"]: "anonymous screen guest stranger former seated manager moderator",
            f'"{OWN_CARD}"': "child",
            f'"{STRANGERS_CARD}"': "stranger",
            f'"{LEFT_CARD}"': "",
        }
        world.link = (await school.link("adult")).split("/")[3]
        world.tournament = (await school.teacher.api("/tournaments", {"rounds": 1, "group": school.id}))["id"]
        await school.begin_lesson()
        world.lesson = (await school.lesson("end")).path.split("/")[4]
        return world

    def values_for(self, route, match):
        return {
            "id": self.tournament if "tournaments" in route else "p001" if "puzzles" in route else match,
            "key": "swap" if "journey" in route else self.tournament,
            "puzzle_id": "p001",
            "lesson_id": self.lesson,
            "match_id": match,
            "n": 0,
            "name": self.names["child"],
            "group_id": self.school.id,
            "child_id": self.child,
            "player_id": 0,
            "token": self.link,
        }

    async def ask(self, kind, method, path, **sent):
        visitor = self.people[kind]
        headers = {"X-CSRFToken": visitor.cookies["csrftoken"]}
        if kind == "screen":
            headers["Authorization"] = f"Bearer {visitor.cookies['screen']}"
        page = await visitor.open(path, method, headers=headers, allow_redirects=False, **sent)
        assert page.status < 500, (path, kind)
        self._search(kind, path, page.text)
        return page

    async def listen(self, kind, match, http):
        visitor = self.people[kind]
        path = f"/ws/v1/matches/{match}?after=0" + "&screen=1" * (kind == "screen")
        headers = {"Cookie": visitor.cookie_header, "Origin": visitor.url}
        with suppress(aiohttp.WSServerHandshakeError):
            async with http.ws_connect(visitor.url + path, headers=headers) as socket:
                self._search(kind, path, await socket.receive_str(timeout=20))

    def _search(self, kind, path, text):
        for secret, readers in self.may_know.items():
            if secret in text and not (
                secret[0] == '"' and any(each in path for each in _HAS_CARDS_OF_ITS_OWN)
            ):
                self.seen.add((kind, secret.strip('"')))
                if kind not in readers.split():
                    self.leaks.append((kind, path, secret))

    async def _deal(self, rigging, host, card, other, **options):
        """Over days, so that nobody moves while the routes are tried."""
        match = await self.people[host].api("/matches", {"pace": "async", **options})
        await self.people[other].api("/join", {"code": match["code"]})
        await rigging.deal(match["id"], "blue", [f"blue blue-slap {card}", f"green {LEFT_CARD}"])
        await self.people[host].api(f"/matches/{match['id']}?after=1")
        self.running.append(match["id"])
