"""Each rough client is turned away, in bounded memory, while a table beside it plays on."""

import asyncio
import base64
import json
import socket
from contextlib import AsyncExitStack, suppress

import aiohttp
import psutil
import pytest

from tests.support.client import eventually
from tests.support.crowd import Crowd
from tests.support.server import Server

MB = 1024 * 1024


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    with Server(tmp_path_factory.mktemp("site"), DATABASE_URL=new_database("rough")) as server:
        yield server


@pytest.fixture(autouse=True)
async def a_table_plays_on(server, http):
    crowd, process = Crowd(http, [server.url], think=0.05, people=2), psutil.Process(server.process.pid)

    async def has_acted(times):
        return crowd.actions >= times

    playing = asyncio.create_task(crowd.keep_a_table_busy())
    await eventually(lambda: has_acted(1))
    memory = process.memory_info().rss
    yield
    more = crowd.actions + 3
    await eventually(lambda: has_acted(more))
    playing.cancel()
    assert process.memory_info().rss - memory < 30 * MB


async def connect(server, head):
    line = socket.socket()
    line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
    line.connect(("127.0.0.1", server.port))
    reader, writer = await asyncio.open_connection(sock=line, limit=2048)
    writer.write(head.replace("\n", "\r\n").encode())
    return reader, writer


async def raw_socket(server, match, player):
    key = base64.b64encode(b"sixteen bytes...").decode()
    reader, writer = await connect(
        server,
        f"GET /ws/v1/matches/{match} HTTP/1.1\nHost: localhost\nUpgrade: websocket\nConnection: Upgrade\n"
        f"Sec-WebSocket-Key: {key}\nSec-WebSocket-Version: 13\nAuthorization: {player.headers['Authorization']}\n\n",
    )
    assert b" 101 " in await reader.readline()
    return writer


def text_frame(message):
    payload = json.dumps(message).encode()
    size = bytes([0x80 | len(payload)]) if len(payload) < 126 else b"\xfe" + len(payload).to_bytes(2)
    return b"\x81" + size + bytes(4) + payload


async def bytes_until_dropped(writer, chunk, *, pause=0.0):
    sent = 0
    async with asyncio.timeout(60):
        with suppress(ConnectionError):
            while not writer.is_closing():
                writer.write(chunk)
                await writer.drain()
                sent += len(chunk)
                await asyncio.sleep(pause)
    return sent


async def test_one_that_never_reads(server, anyone):
    match, (player,) = await anyone.table(1, start=False, seats=2)
    writer = await raw_socket(server, match, player)

    # Under the flood limits, and each is echoed.
    sent = await bytes_until_dropped(writer, text_frame({"type": "ping", "n": "x" * 4000}), pause=0.021)

    assert 256 * 1024 < sent < 2 * MB


@pytest.mark.parametrize(
    "frame", [text_frame({"type": "pong"}), b"\x89\x80" + bytes(4)], ids=["text", "ping"]
)
async def test_one_that_floods(server, anyone, frame):
    match, (player,) = await anyone.table(1, start=False, seats=2)

    assert await bytes_until_dropped(await raw_socket(server, match, player), frame * 100, pause=0.01) < MB


async def test_one_that_opens_hundreds_of_sockets(anyone):
    match, (player,) = await anyone.table(1, start=False, seats=2)

    async with AsyncExitStack() as stack:
        opening = [stack.enter_async_context(player.socket(match)) for _ in range(300)]
        results = await asyncio.gather(*opening, return_exceptions=True)

    assert sum(isinstance(each, aiohttp.WSServerHandshakeError) for each in results) == 300 - 32


@pytest.mark.parametrize(
    "head",
    ["", "GET / HTTP/1.1\nX-Slow: ", "GET /healthz HTTP/1.1\nHost: localhost\n\n"],
    ids=["bare", "begun", "used"],
)
async def test_one_that_holds_hundreds_of_connections(server, anyone, head):
    async def until_closed(reader):
        with suppress(ConnectionError):
            await reader.read()

    match, (player,) = await anyone.table(1, start=False, seats=2)
    async with player.socket(match) as open_socket, AsyncExitStack() as stack:
        closings = []
        for _ in range(600):
            reader, writer = await connect(server, head)
            stack.callback(writer.close)
            if head.endswith("\n\n"):
                await reader.readuntil(b"\r\n\r\n")
            closings.append(asyncio.create_task(until_closed(reader)))
        assert (await player.view(match))["you"] == 0
        await open_socket.raw.send_json({"type": "ping", "n": 1})
        await open_socket.until("pong")

        async with asyncio.timeout(10):  # Before any time limit would close them.
            await asyncio.gather(*closings[: 600 - 512])
        assert not any(each.done() for each in closings[-500:])


async def test_one_that_trickles_its_headers_or_its_body(server):
    heads = [
        "GET / HTTP/1.1\nX-Slow: ",
        "POST /api/v1/guests HTTP/1.1\nHost: localhost\nContent-Length: 9000\n\n",
    ]
    writers = [(await connect(server, head))[1] for head in heads]

    assert max(await asyncio.gather(*(bytes_until_dropped(each, b"x", pause=0.5) for each in writers))) < 40


@pytest.mark.parametrize(
    ("header", "chunk"),
    [
        (f"Content-Length: {1024 * MB}", bytes(65_536)),
        ("Transfer-Encoding: chunked", b"10000\r\n%s\r\n" % bytes(65_536)),
    ],
    ids=["declared", "chunked"],
)
async def test_one_that_sends_a_gigabyte(server, header, chunk):
    reader, writer = await connect(server, f"POST /api/v1/guests HTTP/1.1\nHost: localhost\n{header}\n\n")

    answer, sent = await asyncio.gather(reader.readuntil(b"}}"), bytes_until_dropped(writer, chunk))

    assert answer.startswith(b"HTTP/1.1 413")
    assert json.loads(answer.partition(b"\r\n\r\n")[2])["error"]["code"] == "too_large"
    assert sent < 32 * MB


@pytest.mark.parametrize(
    ("path", "headers"),
    [
        ("/", f"Cookie: {'x' * 17_000}\n"),
        ("/" + "x" * 17_000, ""),
        ("/", f"Cookie: {'x' * MB}\n"),
        ("/", f"Cookie: {'x' * 6000}\n" * 3),
        ("/", f"Cookie: {'x' * 6000}\n" * 200),
    ],
    ids=["one", "the address", "one still arriving", "several", "several still arriving"],
)
async def test_one_that_sends_large_headers(server, path, headers):
    reader, writer = await connect(server, f"GET {path} HTTP/1.1\nHost: localhost\n{headers}\n")

    await writer.drain()

    assert await reader.readline() == b"HTTP/1.1 400 Bad Request\r\n"
    writer.close()


async def test_headers_within_the_limit_are_counted_afresh_for_each_request(server):
    request = f"GET /healthz HTTP/1.1\nHost: localhost\nCookie: {'x' * 16_000}\n"
    reader, writer = await connect(server, f"{request}\n{request}Connection: close\n\n")

    assert (await reader.read()).count(b"HTTP/1.1 200 OK") == 2
    writer.close()


async def test_one_that_nests_its_json(anyone):
    match, (player,) = await anyone.table(1, start=False, seats=2)

    answer = await player.ask("POST", "/matches", data='{"rules":' + "[" * 30_000 + "]" * 30_000 + "}")
    async with player.socket(match) as open_socket:
        await open_socket.raw.send_str('{"type":"action","action":' + "[" * 2000 + "]" * 2000 + "}")
        assert (await open_socket.until("error"))["code"] == "invalid"

    assert answer.refusal == (400, "invalid")
