"""Finds Postgres's programs: the system's if it has them, or else conda-forge's."""

import os
import re
import shutil
import subprocess
from collections.abc import Iterator
from pathlib import Path

from swapsite.errors import OperatorError
from swapsite.ops import conda
from swapsite.ops.postgres.system_user import SystemUser

OLDEST, DOWNLOADED = 14, 17
_OFF_THE_PATH = (
    "usr/lib/postgresql/*/bin",
    "usr/pgsql-*/bin",
    "opt/homebrew/opt/postgresql*/bin",
    "usr/local/opt/postgresql*/bin",
    "Applications/Postgres.app/Contents/Versions/*/bin",
)


def find(account: SystemUser, major: int | None) -> Path:
    """A `bin` directory. An existing cluster needs the major version that made it."""
    chosen = os.environ.get("SWAPSITE_POSTGRES")
    if chosen != "download":
        found = {_major(place, account): place for place in ([Path(chosen)] if chosen else _installed())}
        if suitable := [
            version for version in found if version == major or (not major and version >= OLDEST)
        ]:
            return found[max(suitable)]
        if chosen:
            raise OperatorError(
                f"SWAPSITE_POSTGRES={chosen} has no Postgres {major or f'{OLDEST} or newer'}."
            )
    place = conda.install("postgresql", str(major or DOWNLOADED)) / "bin"
    if not _major(place, account):
        raise OperatorError(
            f"the Postgres in {place} does not run here. Install the system's, or set DATABASE_URL."
        )
    return place


def _installed() -> Iterator[Path]:
    if on_path := shutil.which("initdb"):
        yield Path(on_path).resolve().parent
    for pattern in _OFF_THE_PATH:
        yield from Path("/").glob(pattern)


def _major(place: Path, account: SystemUser) -> int:
    """0 if there is no server there that this account can run."""
    try:
        said = subprocess.run(
            [place / "postgres", "--version"], capture_output=True, **account.process_options()
        )
    except OSError:
        return 0
    version = re.search(rb"\) (\d+)", said.stdout)
    return int(version[1]) if version else 0
