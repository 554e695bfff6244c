"""Bad input is refused with its cause, on either transport, and changes nothing."""

import json

import pytest

HANDS = ["red red swap blue", "green green"]
RED = {"type": "play", "card": "red"}
GOOD = {"id": "a", "version": 0, "action": RED}

BAD_ACTIONS = [
    ({"id": 7}, "invalid", "id"),
    ({"id": ""}, "invalid", "id"),
    ({"id": "x" * 65}, "invalid", "id"),
    ({"version": "0"}, "invalid", "version"),
    ({"version": False}, "invalid", "version"),
    ({"version": -1}, "invalid", "version"),
    ({"version": None}, "invalid", "version"),
    ({"action": "draw"}, "invalid", "action"),
    ({"action": {}}, "invalid", "action"),
    ({"action": {"type": "cheat"}}, "invalid", "action"),
    ({"action": {"type": ["play"]}}, "invalid", "action"),
    ({"action": {"type": "play"}}, "invalid", "action.card"),
    ({"action": {"type": "play", "card": "gold"}}, "invalid", "action.card"),
    ({"action": {"type": "play", "card": ["red"]}}, "invalid", "action.card"),
    ({"action": {**RED, "seat": 1}}, "invalid", "action.seat"),
    (
        {"action": {"type": "play", "card": "swap", "target": True, "color": "red"}},
        "invalid",
        "action.target",
    ),
    ({"action": {"type": "slap"}}, "invalid", "action.ms"),
    ({"action": {"type": "slap", "ms": "300"}}, "invalid", "action.ms"),
    ({"action": {"type": "slap", "ms": -5}}, "invalid", "action.ms"),
    ({"action": {"type": "play", "card": "green"}}, "illegal", "not in your hand"),
    ({"action": {"type": "play", "card": "swap", "target": -1, "color": "red"}}, "illegal", "choices"),
    ({"action": {"type": "slap", "ms": 300}}, "false_slap", "SLAP"),
    ({"version": 10**30}, "stale", "moved on"),
]
NOT_JSON_OBJECTS = ["", "{", "[]", "null", '"action"', '{"id": NaN}', '{"id": "\\ud800"}', "[" * 4000]


async def test_bad_actions_by_http(rigging):
    match, (host, _) = await rigging.table("red", HANDS, turn_seconds=None)
    before = await host.view(match)

    for change, code, saying in BAD_ACTIONS:
        answer = await host.ask("POST", f"/matches/{match}/actions", GOOD | change)
        assert answer.refusal == (400 if code == "invalid" else 409, code), change
        assert saying in answer.body["error"]["message"], change
    for text in [*NOT_JSON_OBJECTS, b"\xff\xfe", '{"a":' * 10_000]:
        assert (await host.ask("POST", f"/matches/{match}/actions", data=text)).refusal == (400, "invalid"), (
            text
        )

    assert await host.view(match) == before


async def test_bad_frames_on_the_socket(rigging):
    match, (host, _) = await rigging.table("red", HANDS, turn_seconds=None)
    async with host.socket(match) as socket:
        before = socket.view

        for change, code, saying in BAD_ACTIONS:
            await socket.raw.send_json({"type": "action", **GOOD, **change})
            error = await socket.until("error")
            assert (error["code"], saying in error["message"]) == (code, True), change
            assert error["id"] == (None if change.get("id") == 7 else change.get("id", "a"))
        for text in [
            *NOT_JSON_OBJECTS,
            "{}",
            '{"type": "chat"}',
            '{"type": {}}',
            '{"type": "ping", "n": [1]}',
        ]:
            await socket.raw.send_str(text)
            error = await socket.until("error")
            assert (error["code"], error["id"]) == ("invalid", None), text
        await socket.raw.send_bytes(json.dumps({"type": "action", **GOOD}).encode())
        assert (await socket.until("error"))["code"] == "invalid"

        assert await host.view(match) == before
        assert await socket.act(RED, action_id="nul \0 is text too") == {
            "type": "ack",
            "id": "nul \0 is text too",
        }


async def test_a_frame_over_4_kib_is_too_large_and_one_over_64_closes_the_socket(anyone):
    match, (host, _) = await anyone.table(2)
    ping = '{"type": "ping", "n": 1}'
    async with host.socket(match) as socket:
        await socket.raw.send_str(ping.ljust(4096))
        assert (await socket.until("pong", "error"))["type"] == "pong"
        for frame in (ping.ljust(4097), "ա" * 2049, ping.ljust(65_536)):
            await socket.raw.send_str(frame)
            assert (await socket.until("pong", "error"))["code"] == "too_large"

        await socket.raw.send_str(ping.ljust(65_537))

        assert await socket.until("pong", "error", "closed") == {"type": "closed", "code": 1009}


async def test_a_body_over_64_kib_is_too_large(anyone):
    host = await anyone.guest()

    assert (await host.ask("POST", "/matches", data="{}".ljust(65_536))).status == 201
    assert (await host.ask("POST", "/matches", data="{}".ljust(65_537))).refusal == (413, "too_large")


@pytest.mark.parametrize(
    ("options", "field"),
    [
        ({"seats": 1}, "seats"),
        ({"seats": 11}, "seats"),
        ({"seats": "4"}, "seats"),
        ({"pace": "fast"}, "pace"),
        ({"bots": ["genius"]}, "bots"),
        ({"seats": 2, "bots": ["easy", "easy"]}, "bots"),
        ({"bot_delay_ms": 3001}, "bot_delay_ms"),
        ({"turn_seconds": 4}, "turn_seconds"),
        ({"visibility": None}, "visibility"),
        ({"rules": {"jokers": True}}, "rules.jokers"),
        ({"title": "free text"}, "title"),
    ],
)
async def test_a_bad_option_is_named(anyone, options, field):
    host = await anyone.guest()

    answer = await host.ask("POST", "/matches", options)

    assert answer.refusal == (400, "invalid")
    assert answer.body["error"]["message"].startswith(field)
    assert (await host.get("/matches"))["items"] == []


@pytest.mark.parametrize("name", ["", "A", "x" * 41, "<b>Ani</b>", "An\0i", "--", 12, None])
async def test_a_bad_name_is_named(anyone, name):
    answer = await anyone.ask("POST", "/guests", {"name": name})

    assert (answer.refusal, answer.body["error"]["message"][:5]) == ((400, "invalid"), "name:")


async def test_bad_addresses(anyone):
    match, (host, _) = await anyone.table(2)

    for query in ("?after=x", "?after=-1", "?wait=soon", "?wait=1&hold=-1"):
        assert (await host.ask("GET", f"/matches/{match}{query}")).refusal == (400, "invalid")
    for cursor in ("x", "99999999999999999999-aaaaaaaaaaaa", "%00"):
        assert (await host.ask("GET", f"/matches?cursor={cursor}")).refusal == (400, "invalid")
    for path in ("/matches/%00", "/matches/%00?wait=1", "/nothing"):
        assert (await host.ask("GET", path)).refusal == (404, "not_found")
    assert (await host.ask("GET", "/guests")).refusal == (405, "invalid")
    assert (await host.view(match, f"?after={10**30}"))["moves"] == []
