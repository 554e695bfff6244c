"""Lets one process migrate at a time, after one backup for the whole upgrade.

An unfinished upgrade is noted in a comment on Django's table of migrations. Unlike a file, that is seen by
processes with other data directories, and it goes when a restore replaces the table.
"""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import datetime, timedelta
from pathlib import Path
from typing import Any

import msgspec
import psycopg
from django.conf import settings
from django.db import connection
from django.db.migrations.recorder import MigrationRecorder
from django.db.models.signals import pre_migrate
from django.utils import timezone
from psycopg.sql import SQL

from games.lib import locks
from games.lib.database import connection_parameters
from swapsite.errors import OperatorError
from swapsite.ops import schema
from swapsite.ops.backups import writing

COPIES_KEPT = 3
GIVEN_UP_AFTER = timedelta(days=1)
_OCCASION = "before-migration"


class Upgrade(msgspec.Struct):
    began_at: datetime
    migrations_before: int
    backup: str | None  # None if the database was empty.

    @property
    def was_given_up(self) -> bool:
        """It never changed the schema, so the older code may have stored more since its backup."""
        is_old = timezone.now() - self.began_at > GIVEN_UP_AFTER
        return is_old and len(schema.applied()) == self.migrations_before


@contextmanager
def migrating() -> Iterator[None]:
    """For running Django's `migrate` in. One that has nothing to do, such as `--plan`, makes no backup."""

    def prepare(plan: list[Any], **details: Any) -> None:
        if plan:
            pre_migrate.disconnect(prepare)  # The signal comes once for each app.
            if not interrupted or interrupted.was_given_up:
                _begin_upgrade(holder, interrupted)
            elif interrupted.backup:
                print(f"Resuming an upgrade. The backup from before it is {interrupted.backup}", flush=True)

    # Processes that start together take turns. `migrate` may close the ORM's connection, so it holds no lock.
    with (
        psycopg.connect(**connection_parameters(), autocommit=True) as holder,
        locks.held(locks.MIGRATION, on=holder),
    ):
        schema.refuse_a_newer_one()
        interrupted = _unfinished_upgrade(holder)
        pre_migrate.connect(prepare)
        try:
            yield
        finally:
            pre_migrate.disconnect(prepare)
        # An interrupted upgrade may be mended in several steps, and they all share its backup.
        if _unfinished_upgrade(holder) and not (interrupted and schema.is_behind()):
            holder.execute("COMMENT ON TABLE django_migrations IS NULL")


def _unfinished_upgrade(database: psycopg.Connection[Any]) -> Upgrade | None:
    [(comment,)] = database.execute("SELECT obj_description(to_regclass('django_migrations'), 'pg_class')")
    try:
        return msgspec.json.decode(comment or "", type=Upgrade)
    except msgspec.DecodeError:
        return None


def _begin_upgrade(database: psycopg.Connection[Any], given_up: Upgrade | None) -> None:
    MigrationRecorder(connection).ensure_schema()
    applied = schema.applied()
    try:
        copy = writing.write_safety_copy(settings.DATA_DIR, _OCCASION) if applied else None
    except OperatorError as error:
        raise OperatorError(f"the database was not migrated, since its backup failed: {error}") from None
    note = msgspec.json.encode(Upgrade(timezone.now(), len(applied), str(copy) if copy else None))
    database.execute(SQL("COMMENT ON TABLE django_migrations IS {}").format(note.decode()))
    if copy:
        _delete_old_copies(copy, replaced=given_up.backup if given_up else None)


def _delete_old_copies(newest: Path, replaced: str | None) -> None:
    """The newest is given, since its name may look old if the clock is wrong."""
    others = set(newest.parent.glob(f"????-??-??-??????-{_OCCASION}.zip")) - {newest}
    kept = sorted((path for path in others if str(path) != replaced), reverse=True)[: COPIES_KEPT - 1]
    for path in others.difference(kept):
        path.unlink(missing_ok=True)
