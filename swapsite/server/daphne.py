"""Starts and stops the server. Importing this installs Daphne's event loop."""

import asyncio
import gc
import resource
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress
from typing import Any

import django
import uvloop

asyncio.set_event_loop_policy(uvloop.EventLoopPolicy())  # Daphne makes its loop on import.

from daphne.server import Server, twisted_loop  # noqa: E402
from django.urls import get_resolver  # noqa: E402
from twisted.internet import reactor  # noqa: E402

from swapsite.server.addresses import Address  # noqa: E402

LARGEST_FRAME = 64 * 1024
BACKLOG = 4096
STOPPING_SECONDS = 15
HANDSHAKE_SECONDS = 30  # When everyone reconnects at once, the last in the queue must not be sent away.


def run(address: Address, on_ready: Callable[[], None]) -> None:
    django.setup()
    from django.db import connection

    from games.lib.tasks import every, spawn
    from games.owner import addresses
    from swapsite import background_jobs
    from swapsite.asgi import application
    from swapsite.server import http_protocol, websocket_protocol
    from swapsite.server.wifi import Wifi

    get_resolver().check()  # Imports every page, so that the first visitor does not wait for that.
    addresses.load()
    connection.close()
    gc.freeze()  # Code and settings live for good, and no collection need search them.
    _allow_many_connections()

    def listen(at: Address) -> Any:
        with at.bind() as listener:  # Twisted keeps a copy.
            try:
                listener.listen(BACKLOG)
            except OSError as error:
                raise at.refused(error) from None
            listener.setblocking(False)
            return reactor.adoptStreamPort(
                listener.fileno(), listener.family, http_protocol.LimitedFactory(server)
            )

    def start() -> None:
        server.ws_factory.protocol = websocket_protocol.LimitedWebSocket
        server.ws_factory.failByDrop = False  # So that a close says why.
        listen(address)
        wifi.listen()
        twisted_loop.call_soon(background_jobs.start)  # Daphne sends no lifespan events.
        twisted_loop.call_soon(spawn, every(0.2, wifi.catch_up, "follow the Wi-Fi's switch"))
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                twisted_loop.add_signal_handler(number, server.stop)
        on_ready()

    server, wifi = _Server(application, start), Wifi(listen)
    server.run()
    twisted_loop.run_until_complete(wifi.close())
    twisted_loop.run_until_complete(_finish(server, background_jobs.stop()))


def _allow_many_connections() -> None:
    """Each is an open file, and the usual allowance is 1,024, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 10_240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return


class _Server(Server):
    def __init__(self, application: object, listen: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=["unused"],
            signal_handlers=False,
            websocket_max_message_size=LARGEST_FRAME,
            websocket_max_frame_size=LARGEST_FRAME,
            websocket_handshake_timeout=HANDSHAKE_SECONDS,
            websocket_connect_timeout=HANDSHAKE_SECONDS,
            ready_callable=listen,
        )
        self.endpoints: list[str] = []  # The socket is ours, so that a failure to bind has a clear message.

    async def handle_reply(self, protocol: Any, message: dict[str, Any]) -> None:
        await super().handle_reply(protocol, message)
        if message.get("more_body") and protocol.channel:
            await protocol.channel.wait_for_reader()

    def kill_all_applications(self) -> None:
        """Left to `_finish`, which can wait for them."""


async def _finish(server: Server, stopping: Awaitable[None]) -> None:
    """A view's thread may still need the loop, and would wait for ever if that stopped first."""
    await stopping
    if requests := [
        task for each in server.connections.values() if (task := each.get("application_instance"))
    ]:
        await asyncio.wait(requests, timeout=STOPPING_SECONDS)
    if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=3)
    # A cancelled job's thread runs on. If it outlasted the database pool, Django would open another.
    threads = asyncio.create_task(asyncio.get_running_loop().shutdown_default_executor())
    await asyncio.wait([threads], timeout=STOPPING_SECONDS)
