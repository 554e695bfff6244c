"""Builds the schema that a backup had and fills it, in one transaction: a failure changes nothing."""

import zipfile
from pathlib import Path
from typing import Any

import psycopg
from django.db import DatabaseError, connection, transaction
from django.db.migrations.executor import MigrationExecutor
from psycopg.sql import SQL, Identifier

from games.accounts import player_changes
from games.lib.database import OUTAGE_ERRORS, first_line
from swapsite.errors import OperatorError
from swapsite.ops import schema
from swapsite.ops.backups import archive, writing


def restore(
    path: Path, zipped: zipfile.ZipFile, manifest: archive.Manifest, data_dir: Path, overwrite: bool
) -> None:
    if schema.unknown(manifest.migrations):
        raise archive.too_new(path)
    schema.refuse_another_programs()
    if player_changes.has_listeners():
        raise OperatorError("a server is using this database. Stop every one, and try again.")
    if _holds_a_site():
        if not overwrite:
            raise OperatorError("this database holds a site already. To replace it, add --overwrite.")
        writing.write_safety_copy(data_dir, "before-restore")
    try:
        with transaction.atomic():
            _replace_everything(connection.connection, zipped, manifest)
    except (*OUTAGE_ERRORS, psycopg.errors.InsufficientPrivilege) as error:
        raise OperatorError(f"the database refused: {first_line(error)}. Nothing was changed.") from None
    except (psycopg.Error, DatabaseError, ValueError) as error:
        raise archive.damaged(path, first_line(error)) from None


def _holds_a_site() -> bool:
    names = set(connection.introspection.table_names()) & {"accounts_player", "matches_match"}
    return any(
        connection.connection.execute(SQL("SELECT 1 FROM {} LIMIT 1").format(Identifier(name))).fetchone()
        for name in names
    )


def _replace_everything(
    database: psycopg.Connection[Any], zipped: zipfile.ZipFile, manifest: archive.Manifest
) -> None:
    database.execute("SET LOCAL statement_timeout = 0")
    for table in ["django_migrations", *schema.tables(database, schema.applied())]:
        database.execute(SQL("DROP TABLE IF EXISTS {} CASCADE").format(Identifier(table)))
    MigrationExecutor(connection).migrate(schema.latest(manifest.migrations))
    expected = {
        table: set(columns) for table, columns in schema.tables(database, manifest.migrations).items()
    }
    if not expected or expected != {table: set(note.columns) for table, note in manifest.tables.items()}:
        raise ValueError("its tables are not those of its version")
    for table, note in manifest.tables.items():
        if _fill(database, table, note.columns, zipped) != note.rows:
            raise ValueError(f"rows of {table} are missing")
    for sequence, value in manifest.sequences.items():
        database.execute("SELECT setval(quote_ident(%s), %s)", [sequence, value])
    database.execute("SET CONSTRAINTS ALL IMMEDIATE")
    database.execute(SQL("ANALYZE {}").format(SQL(", ").join(map(Identifier, expected))))


def _fill(database: psycopg.Connection[Any], table: str, columns: list[str], zipped: zipfile.ZipFile) -> int:
    statement = SQL("COPY {} ({}) FROM STDIN").format(
        Identifier(table), SQL(", ").join(map(Identifier, columns))
    )
    with database.cursor() as cursor, zipped.open(archive.member(table)) as file:
        with cursor.copy(statement) as rows:
            while chunk := file.read(1 << 20):
                rows.write(chunk)
        return cursor.rowcount
