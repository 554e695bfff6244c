"""One cluster, shared by the server and any commands: the first in starts it, the last out stops it."""

import fcntl
import logging
import os
import re
import shutil
import signal
import subprocess
import tempfile
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from urllib.parse import quote

import psycopg
from psycopg import pq

from games.lib.database import first_line
from swapsite.errors import DamagedDatabase, OperatorError
from swapsite.ops import file_locks
from swapsite.ops.postgres import binaries
from swapsite.ops.postgres.system_user import SystemUser

logger = logging.getLogger(__name__)

PATIENCE_SECONDS = 120
# Postgres's first checks come before its logging does, so what they print has no level.
_REASON = re.compile(
    r"^postgres: .*(\n[A-Za-z].*)*|^.*(FATAL:(?!  the database system is)|PANIC:|terminated by signal).*",
    re.MULTILINE,
)


class Cluster:
    def __init__(self, home: Path) -> None:
        self._data = home / "postgres"
        self._log = home / "postgres.log"
        self._control_lock = home / "postgres-control.lock"  # Held while starting or stopping.
        self._users_lock = home / "postgres-users.lock"  # Shared by all who use it.
        # Held by Postgres's own processes. Unlike a process id, it cannot be stale or someone else's.
        self._alive_lock = home / "postgres-alive.lock"
        self._socket_note = home / "postgres-socket"
        self._user = SystemUser.for_cluster(self._data)

    @contextmanager
    def in_use(self, *, restarting: bool = False) -> Iterator[str]:
        """Yields the database's URL."""
        with file_locks.lock_file(self._users_lock) as users:
            fcntl.flock(users, fcntl.LOCK_SH)
            done = threading.Event()
            watchdog = threading.Thread(target=self._restart_when_dead, args=[done], daemon=True)
            try:
                url = self.ensure_running()
                if restarting:
                    watchdog.start()
                yield url
            finally:
                done.set()
                if watchdog.is_alive():
                    watchdog.join()
                with file_locks.waiting_for(self._control_lock):
                    if file_locks.take(users):
                        self._stop()

    def ensure_running(self) -> str:
        """Starts Postgres, or adopts one that a killed server left running."""
        with file_locks.waiting_for(self._control_lock):
            started, give_up_at = None, time.monotonic() + PATIENCE_SECONDS
            while time.monotonic() < give_up_at:
                if not file_locks.is_held(self._alive_lock):
                    if started:
                        break
                    started = self._start()
                if pq.PGconn.ping(self._url().encode()) == pq.Ping.OK:
                    return self._working_url()
                time.sleep(0.03)
        raise DamagedDatabase(f"Postgres did not start: {self._last_error()} (more in {self._log}).")

    @contextmanager
    def stopped(self) -> Iterator[tuple[Path, Path]]:
        """Yields its directory and its log, and nobody can start it meanwhile."""
        with file_locks.lock_file(self._users_lock) as users, file_locks.waiting_for(self._control_lock):
            if not file_locks.take(users) or file_locks.is_held(self._alive_lock):
                raise OperatorError(f"another command is using {self._data}. Let it end, and try again.")
            yield self._data, self._log

    def _working_url(self) -> str:
        try:
            psycopg.connect(self._url()).close()
        except psycopg.OperationalError as error:
            reason = first_line(error).rpartition("failed: ")[2]
            raise DamagedDatabase(
                f"Postgres does not let anyone in: {reason} (more in {self._log})."
            ) from None
        return self._url()

    def _restart_when_dead(self, done: threading.Event) -> None:
        while not done.wait(1):
            if not file_locks.is_held(self._alive_lock):
                logger.warning("Postgres has stopped (%s). Starting it again.", self._last_error())
                try:
                    self.ensure_running()
                except (OperatorError, OSError) as error:
                    logger.error("%s", error)

    def _url(self) -> str:
        return f"postgres://swapsite@{quote(self._socket_note.read_text(), safe='')}:5432/postgres"

    def _start(self) -> subprocess.Popen[bytes]:
        programs = binaries.find(self._user, self._major_version())
        if not self._data.exists():
            self._create(programs)
        self._user.give(self._data)
        (self._data / "postmaster.pid").unlink(missing_ok=True)
        options = ["-c", "listen_addresses=", "-p", "5432", "-k", str(self._socket_directory())]
        with (
            file_locks.lock_file(self._alive_lock) as alive,
            self._reachable(self._data) as (data, descriptors),
            open(self._log, "wb", opener=lambda path, flags: os.open(path, flags, 0o600)) as log,
        ):
            fcntl.flock(alive, fcntl.LOCK_EX)
            return subprocess.Popen(
                [programs / "postgres", "-D", data, *options],
                stdout=log,
                stderr=log,
                pass_fds=[alive, *descriptors],
                start_new_session=True,  # Ctrl-C is for the server, which then stops Postgres last.
                **self._user.process_options(),
            )

    def _major_version(self) -> int | None:
        """None for a new cluster, and for a damaged one, of which any Postgres can say what is wrong."""
        try:
            return int((self._data / "PG_VERSION").read_text())
        except (FileNotFoundError, ValueError):
            return None

    def _create(self, programs: Path) -> None:
        """Built aside and then renamed, so that an interrupted first start leaves no half of a cluster."""
        for leftover in self._data.parent.glob("postgres.new-*"):
            shutil.rmtree(leftover, ignore_errors=True)
        draft = Path(tempfile.mkdtemp(prefix="postgres.new-", dir=self._data.parent))
        self._user.give(draft)
        options = ["--username=swapsite", "--auth=trust", "--encoding=UTF8", "--locale=C"]
        with self._reachable(draft) as (data, descriptors):
            result = subprocess.run(
                [programs / "initdb", data, *options],
                capture_output=True,
                text=True,
                pass_fds=descriptors,
                **self._user.process_options(),
            )
        if result.returncode:
            raise OperatorError(
                f"could not create a database in {self._data}: {' '.join(result.stderr.split())}"
            )
        with (draft / "postgresql.conf").open("a") as settings:
            settings.write(
                "log_parameter_max_length = 0\nlog_error_verbosity = terse  # Rows may hold hands.\n"
            )
        draft.rename(self._data)

    def _socket_directory(self) -> Path:
        """Private, and under /tmp because a socket's path must be short. It is kept while others use it."""
        # The inode tells this cluster's directory from that of a cluster which it was copied from.
        prefix = f"swapsite-{self._data.stat().st_ino:x}-"
        with suppress(FileNotFoundError):
            directory = Path(self._socket_note.read_text())
            status = directory.lstat()
            if directory.name.startswith(prefix) and (status.st_uid, status.st_mode) == (
                self._user.uid,
                0o40700,
            ):
                (directory / ".s.PGSQL.5432.lock").unlink(missing_ok=True)
                return directory
        directory = Path(tempfile.mkdtemp(prefix=prefix, dir="/tmp"))
        self._user.give(directory)
        self._socket_note.write_text(str(directory))
        return directory

    @contextmanager
    def _reachable(self, directory: Path) -> Iterator[tuple[str, list[int]]]:
        """A name for the directory that Postgres's user can follow, and the descriptors that it needs."""
        if self._user.can_enter(directory):
            yield str(directory), []
            return
        if not Path("/proc/self/fd").is_dir():
            raise OperatorError(
                f"Postgres's user cannot reach {directory}. Choose another place with --data-dir."
            )
        # Under root's home, say. Hand over the open directory rather than open the home to everyone.
        descriptor = os.open(directory, os.O_RDONLY)
        try:
            yield f"/proc/self/fd/{descriptor}", [descriptor]
        finally:
            os.close(descriptor)

    def _stop(self) -> None:
        asked, give_up_at = False, time.monotonic() + PATIENCE_SECONDS
        while file_locks.is_held(self._alive_lock) and time.monotonic() < give_up_at:
            with suppress(FileNotFoundError, ProcessLookupError, IndexError):
                if not asked:
                    os.kill(int((self._data / "postmaster.pid").read_text().split()[0]), signal.SIGINT)
                    asked = True
            time.sleep(0.02)
        with suppress(OSError):
            Path(self._socket_note.read_text()).rmdir()
            self._socket_note.unlink()

    def _last_error(self) -> str:
        reasons = [found[0] for found in _REASON.finditer(self._log.read_text(errors="replace"))]
        return " ".join(reasons[-1].split()) if reasons else "it gave no reason"
