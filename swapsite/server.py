"""Runs the ASGI application on Daphne."""

import asyncio
import resource
import signal
from collections.abc import Awaitable, Callable
from contextlib import suppress

import django
from daphne.server import Server, twisted_loop
from twisted.internet import reactor

from swapsite.addresses import Address

LARGEST_FRAME = 64 * 1024
BACKLOG = 2048


def run(address: Address, on_ready: Callable[[], None]) -> None:
    django.setup()
    from games.web import services
    from swapsite.asgi import application

    _allow_many_connections()
    listener = address.bind()

    def listen() -> None:
        try:
            listener.listen(BACKLOG)
        except OSError as error:
            raise address.refused(error) from None
        listener.setblocking(False)
        server.ws_factory.failByDrop = False  # So that a close says why.
        reactor.adoptStreamPort(listener.fileno(), listener.family, server.http_factory)
        twisted_loop.call_soon(services.start)  # Daphne sends no lifespan events.
        for number in (signal.SIGINT, signal.SIGTERM, signal.SIGHUP):
            if number != signal.SIGHUP or signal.getsignal(number) != signal.SIG_IGN:
                twisted_loop.add_signal_handler(number, server.stop)
        on_ready()

    server = _Server(application, listen)
    server.run()
    twisted_loop.run_until_complete(_finish(services.stop()))


def _allow_many_connections() -> None:
    """Each is an open file, and the usual allowance is 1,024, or 256 on macOS."""
    soft, hard = resource.getrlimit(resource.RLIMIT_NOFILE)
    for wanted in (hard, 10_240):
        with suppress(ValueError, OSError):
            resource.setrlimit(resource.RLIMIT_NOFILE, (max(soft, wanted), hard))
            return


class _Server(Server):  # type: ignore[misc]
    def __init__(self, application: object, listen: Callable[[], None]) -> None:
        super().__init__(
            application,
            endpoints=["unused"],
            signal_handlers=False,
            websocket_max_message_size=LARGEST_FRAME,
            websocket_max_frame_size=LARGEST_FRAME,
            ready_callable=listen,
        )
        self.endpoints: list[str] = []  # The socket is ours, so that a failure to bind has a clear message.

    def kill_all_applications(self) -> None:
        """Left to `_finish`, which can wait for them."""


async def _finish(stopping: Awaitable[None]) -> None:
    await stopping
    if tasks := asyncio.all_tasks() - {asyncio.current_task()}:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks, timeout=3)
