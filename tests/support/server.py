"""A real `swapsite serve` process."""

import os
import shutil
import signal
import socket
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from tests.support.cache import ROOT, cached

SWAPSITE = Path(sys.executable).with_name("swapsite")
STATIC_SOURCES = ["games/*/static/**/*", "swapsite/*.py"]


def free_port():
    with socket.socket() as probe:
        probe.bind(("127.0.0.1", 0))
        return probe.getsockname()[1]


def environment(**variables):
    """Without whatever the developer's shell, or the test settings, say about a site."""
    ours = ("SWAPSITE_", "_SWAPSITE_", "DATABASE_URL", "REDIS_URL", "DJANGO_")
    kept = {name: value for name, value in os.environ.items() if not name.startswith(ours)}
    return kept | {name: os.environ[name] for name in ["SWAPSITE_POSTGRES"] if name in os.environ} | variables


def swapsite(*arguments, **variables):
    command = [SWAPSITE, *map(str, arguments)]
    return subprocess.run(command, env=environment(**variables), capture_output=True, text=True, timeout=120)


class Server:
    def __init__(self, data_dir, *options, command=(SWAPSITE, "serve"), cwd=ROOT, **variables):
        self.cwd = cwd
        self.data_dir, self.port, self.variables = data_dir, free_port(), variables
        self.url = f"http://127.0.0.1:{self.port}"
        self._command = [
            *command,
            "--port",
            str(self.port),
            *(["--data-dir", data_dir] if data_dir else []),
            *options,
        ]
        self._log = tempfile.NamedTemporaryFile("a")  # noqa: SIM115 - lives as long as this object
        self.process = None

    def __enter__(self):
        return self.start()

    def __exit__(self, *error):
        self.stop()

    @property
    def output(self):
        return Path(self._log.name).read_text()

    def start(self):
        starts = self.output.count("swapsite is ready")
        variables = environment(**self.variables)
        static = Path(self.data_dir or "", "static")
        shares_static = self._command[0] == SWAPSITE and self.data_dir and "DATABASE_URL" in self.variables
        if shares_static and not static.exists():
            with cached("static", *STATIC_SOURCES) as kept:
                if kept.exists():
                    shutil.copytree(kept, static)
        self.process = subprocess.Popen(
            self._command, env=variables, cwd=self.cwd, stdout=self._log, stderr=self._log
        )
        give_up_at = time.monotonic() + 300
        while self.output.count("swapsite is ready") == starts:
            assert self.process.poll() is None, self.output
            assert time.monotonic() < give_up_at, self.output
            time.sleep(0.05)
        if shares_static and static.exists():
            with cached("static", *STATIC_SOURCES) as kept:
                if not kept.exists():
                    shutil.copytree(static, kept)
        return self

    def stop(self, how=signal.SIGTERM):
        self.process.send_signal(how)
        return self.process.wait(60)

    def command(self, *arguments, **variables):
        return swapsite(*arguments, "--data-dir", self.data_dir, **(self.variables | variables))


def one_clear_line(result):
    assert result.returncode == 1, result
    [line] = result.stderr.splitlines()
    assert line.startswith("swapsite: ")
    return line
