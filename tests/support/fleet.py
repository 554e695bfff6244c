"""Several real server processes, joined by a real Valkey."""

import shutil
import socket
import subprocess
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import ExitStack, contextmanager, suppress
from pathlib import Path

import redis.asyncio

from swapsite.ops import conda
from tests.support.server import Server, free_port


def program(name, package, version):
    """The system's, or else conda-forge's."""
    if found := shutil.which(name):
        return found
    with ThreadPoolExecutor(1) as aside:  # The download runs an event loop of its own.
        return str(aside.submit(conda.install, package, version).result() / "bin" / name)


def wait_for_port(port, process):
    while process.poll() is None:
        with suppress(OSError), socket.create_connection(("127.0.0.1", port)):
            return
        time.sleep(0.02)
    raise AssertionError(f"{process.args} did not start")


class Valkey:
    def __init__(self):
        self._program = shutil.which("redis-server") or program("valkey-server", "valkey-server", "9")
        self.port = free_port()
        self.url = f"redis://127.0.0.1:{self.port}"

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    def start(self):
        command = [self._program, "--bind", "127.0.0.1", "--port", str(self.port), "--save", ""]
        self._process = subprocess.Popen(command, stdout=subprocess.DEVNULL)
        wait_for_port(self.port, self._process)
        return self

    async def has_subscribers(self, count):
        async with redis.asyncio.from_url(self.url) as client:
            return any(heard >= count for _, heard in await client.pubsub_numsub("asgi__group__swapsite"))

    def stop(self):
        self._process.kill()
        self._process.wait()


@contextmanager
def fleet(home, database, size=2, **options):
    """The servers start at the same moment, as they would in production."""
    with Valkey() as valkey, ExitStack() as stack, ThreadPoolExecutor() as together:
        shared = {"DATABASE_URL": database, "REDIS_URL": valkey.url, "SWAPSITE_SECRET_KEY": "fleet-key-" * 6}
        servers = [Server(Path(home, f"web{number}"), **shared | options) for number in range(size)]
        list(together.map(stack.enter_context, servers))
        yield servers, valkey
