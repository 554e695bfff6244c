"""A second process, for slow work that needs the database but no live match.

A thread would share the interpreter with the loop that plays the moves, and every move would wait for it.
The process ends when its line closes, so it never outlives the server.
"""

import asyncio
import gc
import logging
import os
import pickle
import socket
import subprocess
import sys
import time
from collections import deque
from collections.abc import Callable
from contextlib import suppress
from contextvars import Context
from functools import cache
from typing import Any, NamedTuple, TypeVar

import django
from django.urls import get_resolver

from games.lib.refusals import unavailable
from games.lib.tasks import closing_connection, failure_logged

T = TypeVar("T")
logger = logging.getLogger(__name__)

STUCK_AFTER_SECONDS = 0.4  # Sooner than the queue lets the next page begin.
DEAD_AFTER_SECONDS = 60
_MARK = "_SWAPSITE_ANNEX"
_HEADER = 4  # The length of the pickle that follows.


class _Job(NamedTuple):
    given_at: float
    done: asyncio.Future[Any]
    giving_up: asyncio.TimerHandle


class Annex:
    def __init__(self) -> None:
        self._line: asyncio.StreamWriter | None = None
        self._jobs: deque[_Job] = deque()

    @property
    def is_ready(self) -> bool:
        """When it is not, work is done on a thread."""
        is_stuck = self._jobs and time.monotonic() - self._jobs[0].given_at > STUCK_AFTER_SECONDS
        return self._line is not None and not is_stuck

    async def run(self, work: Callable[..., T], *arguments: object) -> T:
        """Work that fails there is logged there, and is not tried again: it may have been done."""
        if (line := self._line) is None:
            raise unavailable()
        loop = asyncio.get_running_loop()
        job = _Job(
            time.monotonic(), loop.create_future(), loop.call_later(DEAD_AFTER_SECONDS, line.transport.abort)
        )
        line.write(_framed((work, arguments)))
        self._jobs.append(job)
        results: list[T] = await job.done
        if not results:
            raise unavailable()
        return results[0]

    async def keep_open(self) -> None:
        """Returns if the process dies."""
        ours, theirs = socket.socketpair()
        with theirs:
            process = _start(theirs)
        answers, line = await asyncio.open_unix_connection(sock=ours)
        try:
            with suppress(asyncio.IncompleteReadError, ConnectionError):
                await answers.readexactly(1)
                logger.info("A second process now helps with pages and results")
                self._line = line
                while True:
                    size = int.from_bytes(await answers.readexactly(_HEADER))
                    self._finish_job(pickle.loads(await answers.readexactly(size)))
            logger.warning("The second process has stopped")
        finally:
            self._line = None
            while self._jobs:
                self._finish_job([])
            line.close()
            process.kill()
            process.wait()

    async def finish(self) -> None:
        """Takes no more work, and waits for what is in hand."""
        self._line = None
        while self._jobs:  # noqa: ASYNC110 - only when stopping
            await asyncio.sleep(0.02)

    def _finish_job(self, results: list[object]) -> None:
        job = self._jobs.popleft()
        job.giving_up.cancel()
        if not job.done.cancelled():
            job.done.set_result(results)


@cache
def annex() -> Annex:
    return Annex()


def is_this_process() -> bool:
    return _MARK in os.environ


def _start(line: socket.socket) -> subprocess.Popen[bytes]:
    return subprocess.Popen(
        [sys.executable, "-P", "-m", __name__],
        stdin=line.fileno(),
        env={**os.environ, _MARK: "True", "PYTHONPATH": os.pathsep.join(sys.path)},
        process_group=0,  # Ctrl-C is for the server.
    )


def _framed(message: object) -> bytes:
    content = pickle.dumps(message)
    return len(content).to_bytes(_HEADER) + content


def _serve() -> None:
    os.nice(10)
    django.setup()
    get_resolver().check()  # Imports every page.
    gc.freeze()
    line = socket.socket(fileno=sys.stdin.fileno())
    jobs = line.makefile("rb")
    with suppress(ConnectionError):
        line.sendall(b"!")
        while size := int.from_bytes(jobs.read(_HEADER)):
            answer = _framed([])
            with failure_logged("do a job in the second process"):
                work, arguments = pickle.loads(jobs.read(size))
                answer = _framed([Context().run(closing_connection, work, *arguments)])
            line.sendall(answer)
    os._exit(0)  # The connection pool's threads would hold up the exit.


if __name__ == "__main__":
    _serve()
