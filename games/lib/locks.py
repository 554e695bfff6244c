"""Advisory locks, by which the processes on one database take turns."""

import math
import threading
import time
from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

import psycopg
from django.db import connection

# Any numbers will do, so long as all processes and all versions agree.
MIGRATION, RESULTS, QUICK_PLAY, BACKUP = 0x53574150, 0x52415445, 0x51554943, 0x4241434B
SECONDS_BETWEEN_TRIES = 0.05


class _Held(threading.local):
    count = 0


_held = _Held()


@contextmanager
def held(
    lock: int, *, patience: float = math.inf, on: psycopg.Connection[Any] | None = None
) -> Iterator[bool]:
    """Yields False if the lock was not free within `patience` seconds.

    It is held by the ORM's connection, or by the one given. Inside a transaction it lasts until that ends.
    """
    is_in_a_transaction = on is None and connection.in_atomic_block
    take = "pg_try_advisory_xact_lock" if is_in_a_transaction else "pg_try_advisory_lock"
    give_up_at = time.monotonic() + patience
    while not _call(take, lock, on):
        if not (connection.in_atomic_block or _held.count):
            connection.close()  # A crowd that waited with a connection each would empty the pool.
        if time.monotonic() > give_up_at:
            yield False
            return
        time.sleep(SECONDS_BETWEEN_TRIES)
    _held.count += 1
    try:
        yield True
    finally:
        _held.count -= 1
        if not is_in_a_transaction:
            _call("pg_advisory_unlock", lock, on)


def _call(function: str, lock: int, on: psycopg.Connection[Any] | None) -> Any:
    with (on or connection).cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [lock])
        return cursor.fetchall()[0][0]
