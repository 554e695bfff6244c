"""Builds a backup's schema, fills it and migrates it, in one transaction: a failure changes nothing."""

from datetime import datetime
from importlib.resources.abc import Traversable
from pathlib import Path
from typing import Any

import psycopg
from django.conf import settings
from django.core.management import call_command
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from psycopg.sql import SQL, Identifier

from games.accounts import player_changes
from games.lib import locks
from games.lib.database import OUTAGE_ERRORS, first_line
from games.moderation import audit_log
from games.moderation.deeds import Deed
from games.owner import daily_backups, restored_matches
from swapsite.errors import DamagedDatabase, OperatorError, is_corruption
from swapsite.ops import schema
from swapsite.ops.backups import archive, setting_aside, writing


def restore(
    path: Path, backup: Traversable, manifest: archive.Manifest, *, overwrite: bool, old_tables_to: str = ""
) -> None:
    """The old site is backed up and dropped, unless `old_tables_to` names a new schema to move it to."""
    if schema.unknown(manifest.migrations):
        raise archive.too_new(path)
    try:
        if player_changes.has_listeners():
            raise OperatorError("a server is using this database. Stop every one, and try again.")
        old_tables = _old_tables(manifest, may_be_damaged=bool(old_tables_to))
        if not old_tables_to and _holds_a_site():
            _back_up_the_old_site(overwrite)
    except (psycopg.Error, DatabaseError) as error:
        raise DamagedDatabase(f"cannot read the database: {first_line(error)}.") from None
    try:
        with transaction.atomic(), locks.held(locks.MIGRATION):  # A server that starts now waits.
            _clear_the_way(connection.connection, ["django_migrations", *old_tables], old_tables_to)
            _load(connection.connection, backup, manifest)
            _migrate()
            restored_matches.restart_clocks(datetime.fromisoformat(manifest.made_at))
            audit_log.write(None, Deed.RESTORE_BACKUP, text=manifest.made_at)
            daily_backups.note_the_newest()
    except (psycopg.Error, DatabaseError, *archive.DAMAGE) as error:
        raise _explained(error, path) from None


def _explained(error: Exception, path: Path) -> OperatorError:
    if is_corruption(error):
        return DamagedDatabase(f"cannot write to the database: {first_line(error)}.")
    refusals = (*OUTAGE_ERRORS, psycopg.errors.InsufficientPrivilege)
    if isinstance(error, refusals) or isinstance(error.__cause__, refusals):
        return OperatorError(f"the database refused: {first_line(error)}. Nothing was changed.")
    return archive.damaged(path, first_line(error))


def _old_tables(manifest: archive.Manifest, *, may_be_damaged: bool) -> set[str]:
    try:
        schema.refuse_another_programs()
        migrations = schema.applied()
    except DatabaseError:
        if not may_be_damaged or "matches_match" not in connection.introspection.table_names():
            raise
        # The list of migrations cannot be read, so the site's tables can be told only by their names.
        return {*schema.tables(connection.connection, schema.known()), *manifest.tables}
    return set(schema.tables(connection.connection, migrations))


def _back_up_the_old_site(overwrite: bool) -> None:
    if not overwrite:
        raise OperatorError("this database holds a site already. To replace it, add --overwrite.")
    try:
        writing.write_safety_copy(settings.DATA_DIR, "before-restore")
    except OperatorError as error:
        raise DamagedDatabase(str(error)) from None


def _holds_a_site() -> bool:
    names = set(connection.introspection.table_names()) & {"accounts_player", "matches_match"}
    return any(
        connection.connection.execute(SQL("SELECT 1 FROM {} LIMIT 1").format(Identifier(name))).fetchone()
        for name in names
    )


def _clear_the_way(database: psycopg.Connection[Any], tables: list[str], move_to: str) -> None:
    database.execute("SET LOCAL statement_timeout = 0")
    if move_to:
        setting_aside.move_tables(database, tables, move_to)
    else:
        database.execute(
            SQL("DROP TABLE IF EXISTS {} CASCADE").format(SQL(", ").join(map(Identifier, tables)))
        )


def _load(database: psycopg.Connection[Any], backup: Traversable, manifest: archive.Manifest) -> None:
    MigrationExecutor(connection).migrate(schema.latest(manifest.migrations))
    expected = {
        table: set(columns) for table, columns in schema.tables(database, manifest.migrations).items()
    }
    if not expected or expected != {table: set(note.columns) for table, note in manifest.tables.items()}:
        raise ValueError("its tables are not those of its version")
    for table, note in manifest.tables.items():
        if _fill(database, table, note.columns, backup) != note.rows:
            raise ValueError(f"rows of {table} are missing")
    for sequence, value in manifest.sequences.items():
        database.execute("SELECT setval(quote_ident(%s), %s)", [sequence, value])
    connection.check_constraints()
    database.execute(SQL("ANALYZE {}").format(SQL(", ").join(map(Identifier, expected))))


def _migrate() -> None:
    # Postgres alters no table that has checks outstanding, and no commit here would run them.
    executor = MigrationExecutor(connection, lambda *_progress: connection.check_constraints())
    executor.migrate(executor.loader.graph.leaf_nodes())
    # With no migration left to run, this only adds the permissions of new models.
    call_command("migrate", verbosity=0, interactive=False, skip_checks=True)


def _fill(database: psycopg.Connection[Any], table: str, columns: list[str], backup: Traversable) -> int:
    statement = SQL("COPY {} ({}) FROM STDIN").format(
        Identifier(table), SQL(", ").join(map(Identifier, columns))
    )
    with database.cursor() as cursor:
        with cursor.copy(statement) as rows:
            for chunk in archive.chunks(backup, table):
                rows.write(chunk)
        return cursor.rowcount
