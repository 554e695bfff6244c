"""The directory that holds one site: its key, its private Postgres and its static files."""

import argparse
import os
import secrets
import tempfile
from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import dataclass
from pathlib import Path

import platformdirs

from swapsite.errors import OperatorError
from swapsite.ops import file_locks


def default_path() -> Path:
    # Root's Postgres runs as another user, who cannot enter root's home.
    return Path("/var/lib/swapsite") if os.geteuid() == 0 else platformdirs.user_data_path("swapsite")


def chosen_path(chosen: Path | None) -> Path:
    return Path(chosen or os.environ.get("SWAPSITE_DATA_DIR") or default_path()).expanduser().resolve()


def add_option(parser: argparse._ActionsContainer) -> None:
    parser.add_argument("--data-dir", type=Path, help=f"where the site is kept ({default_path()})")


@dataclass(frozen=True)
class DataDir:
    path: Path

    @classmethod
    def at(cls, chosen: Path | None) -> "DataDir":
        path = chosen_path(chosen)
        try:
            path.mkdir(mode=0o711 if os.geteuid() == 0 else 0o700, parents=True, exist_ok=True)
            tempfile.TemporaryFile(dir=path).close()
        except OSError as error:
            reason = "it is not a directory" if isinstance(error, FileExistsError) else error.strerror
            raise OperatorError(
                f"cannot write to the data directory {path}: {reason}. Choose another with --data-dir."
            ) from None
        return cls(path)

    def secret_key(self) -> str:
        path = self.path / "secret_key"
        with self._own_files(), file_locks.waiting_for(path):
            if not path.read_text().strip():
                path.write_text(secrets.token_urlsafe(50) + "\n")
            return path.read_text().strip()

    def replace_secret_key(self, key: str) -> Path:
        path = self.path / "secret_key"
        with self._own_files(), file_locks.waiting_for(path):
            path.write_text(key + "\n")
        return path

    @contextmanager
    def serving(self) -> Iterator[None]:
        path = self.path / "server.lock"
        with self._own_files():
            path.touch(0o600)
        with file_locks.lock_file(path) as descriptor:
            if not file_locks.take(descriptor):
                raise OperatorError(
                    f"a server is already running in {self.path} (process {path.read_text().strip()}). "
                    "Stop it first, or choose another --data-dir."
                )
            path.write_text(f"{os.getpid()}\n")
            yield

    @contextmanager
    def _own_files(self) -> Iterator[None]:
        try:
            yield
        except PermissionError:
            raise OperatorError(
                f"the files in {self.path} belong to another user. Run this as that user."
            ) from None
