"""Keeps a database that cannot be backed up, by moving it out of a restore's way unread."""

import shutil
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from datetime import UTC, datetime
from pathlib import Path
from typing import Any

import psycopg
from psycopg.sql import SQL, Identifier

from swapsite.errors import OperatorError
from swapsite.ops.data_dir import DataDir
from swapsite.ops.postgres.cluster import Cluster


@contextmanager
def folder(data_dir: DataDir, secret_key: str) -> Iterator[Path]:
    """A new folder that holds the old key, without which the old logins could not be used again."""
    path = data_dir.path / f"set-aside-{datetime.now(UTC):%Y-%m-%d-%H%M%S}"
    key_file = path / "secret_key"
    with _explained(path):
        path.mkdir(0o700)
        key_file.touch(0o600)
        key_file.write_text(secret_key + "\n")
    try:
        yield path
    except OperatorError:
        if list(path.iterdir()) == [key_file]:
            shutil.rmtree(path)
        raise


@contextmanager
def files_moved(data_dir: DataDir, aside: Path) -> Iterator[None]:
    """For the private Postgres, which then starts afresh. If the restore fails, the files go back."""
    cluster = Cluster(data_dir.path)
    with cluster.stopped() as (data, log), _explained(aside):
        print(f"Setting the old database's files aside, in {aside}", flush=True)
        data.rename(aside / data.name)
        log.rename(aside / log.name)
    try:
        yield
    except BaseException:
        with cluster.stopped(), _explained(aside):
            if data.exists():
                shutil.rmtree(data)  # The new one, which holds nothing that is not in the backup.
            (aside / data.name).rename(data)
            (aside / log.name).replace(log)
        print("The old files are back in their place.", flush=True)
        raise


def schema_for(aside: Path) -> str:
    return aside.name.replace("-", "_")


def move_tables(database: psycopg.Connection[Any], tables: Iterable[str], schema: str) -> None:
    """For an external Postgres, whose files are out of reach. Indexes and sequences move with a table."""
    database.execute(SQL("CREATE SCHEMA {}").format(Identifier(schema)))
    for table in tables:
        database.execute(
            SQL("ALTER TABLE IF EXISTS {} SET SCHEMA {}").format(Identifier(table), Identifier(schema))
        )


@contextmanager
def _explained(aside: Path) -> Iterator[None]:
    try:
        yield
    except OSError as error:
        raise OperatorError(f"cannot move the old files to or from {aside}: {error.strerror}.") from None
