"""A program that plays through the public API and socket, knowing nothing of the source."""

import asyncio
import json
import random
import uuid
from contextlib import asynccontextmanager
from typing import NamedTuple

import aiohttp

PATIENCE = 20


def new_name():
    """Its letters are equally wide, so a layout is the same in every run."""
    return "Kid " + "".join(random.SystemRandom().choices("bdghpq", k=10))


async def eventually(condition, seconds=PATIENCE):
    """Waits for an async function to give something true."""
    async with asyncio.timeout(seconds):
        while not (result := await condition()):  # noqa: ASYNC110 - another process has the answer
            await asyncio.sleep(0.05)
        return result


class Answer(NamedTuple):
    status: int
    body: object
    headers: object

    @property
    def refusal(self):
        assert self.body["error"]["message"]
        return self.status, self.body["error"]["code"]


class Caller:
    def __init__(self, http, url, token=None):
        self.http, self.url = http, url
        self.headers = {"Authorization": f"Bearer {token}"} if token else {}

    async def guest(self, name=None):
        made = await self.post("/guests", {"name": name or new_name()})
        caller = Caller(self.http, self.url, made["token"])
        caller.id, caller.name = made["player"]["id"], made["player"]["name"]
        return caller

    async def table(self, people, *, start=True, **options):
        """A match's id, and its people in seat order."""
        host, *others = players = [await self.guest() for _ in range(people)]
        seats = people + len(options.get("bots", []))
        match = await host.post("/matches", {"seats": seats, **options})
        for player in others:
            await player.post("/join", {"code": match["code"]})
        if start:
            await host.post(f"/matches/{match['id']}/start")
        return match["id"], players

    async def ask(self, method, path, body=None, *, data=None, headers=None):
        url, headers = f"{self.url}/api/v1{path}", self.headers | (headers or {})
        async with self.http.request(method, url, json=body, data=data, headers=headers) as reply:
            return Answer(reply.status, json.loads(await reply.read()), reply.headers)

    async def get(self, path):
        return _succeeded(await self.ask("GET", path))

    async def post(self, path, body=None):
        return _succeeded(await self.ask("POST", path, body))

    async def view(self, match, query=""):
        return await self.get(f"/matches/{match}{query}")

    async def act(self, match, version, action, action_id=None):
        body = {"id": action_id or uuid.uuid4().hex, "version": version, "action": action}
        return await self.ask("POST", f"/matches/{match}/actions", body)

    @asynccontextmanager
    async def socket(self, match, query="", **options):
        url = f"{self.url}/ws/v1/matches/{match}{query}"
        async with self.http.ws_connect(url, **{"headers": self.headers, **options}) as raw:
            socket = Socket(raw)
            await socket.until("view")
            yield socket


def _succeeded(answer):
    assert answer.status in (200, 201), answer
    return answer.body


class Socket:
    def __init__(self, raw):
        self.raw, self.view, self.moves, self.heard = raw, None, [], []

    async def receive(self, seconds=PATIENCE):
        frame = await self.raw.receive(seconds)
        if frame.type != aiohttp.WSMsgType.TEXT:
            # aiohttp forgets the server's code if the server hangs up before hearing its reply.
            is_told = frame.type == aiohttp.WSMsgType.CLOSE
            return {"type": "closed", "code": frame.data if is_told else self.raw.close_code}
        message = json.loads(frame.data)
        self.heard.append(message)
        if message["type"] == "view":
            self.view = message["view"]
            self.moves += message["moves"]
        return message

    async def until(self, *types, seconds=PATIENCE):
        while (message := await self.receive(seconds))["type"] not in types:
            assert message["type"] != "closed", message
        return message

    async def until_view(self, condition):
        while not condition(self.view):
            await self.until("view")
        return self.view

    async def act(self, action, version=None, action_id=None):
        """The ack or the error."""
        version = self.view["version"] if version is None else version
        message = {
            "type": "action",
            "id": action_id or uuid.uuid4().hex,
            "version": version,
            "action": action,
        }
        await self.raw.send_json(message)
        return await self.until("ack", "error")

    async def play_to_the_end(self, chance):
        acted_on = -1
        while self.view["phase"] != "over":
            if self.view["legal"] and self.view["version"] > acted_on:
                acted_on = self.view["version"]
                answer = await self.act(any_action(self.view, chance))
                assert answer["type"] == "ack", answer
            else:
                await self.until("view")


def any_action(view, chance):
    action = chance.choice(view["legal"])
    return {**action, "ms": chance.randrange(200, 600)} if action["type"] == "slap" else action


async def play_by_http(match, players, chance, *, actions=None):
    """Plays for everyone, to the end or for so many actions. Gives what was acknowledged."""
    acknowledged = []
    while actions is None or len(acknowledged) < actions:
        for player in players:
            view = await player.view(match)
            if view["phase"] == "over":
                return acknowledged
            if view["legal"]:
                sent = (view["version"], any_action(view, chance), uuid.uuid4().hex)
                assert (await player.act(match, *sent)).status == 200
                acknowledged.append((player, *sent))
    return acknowledged


async def react(ms):
    """A player's reaction time, which the server measures."""
    await asyncio.sleep(ms / 1000)
