"""Copies the database as of one instant, and holds up no move meanwhile."""

import zipfile
from pathlib import Path
from typing import IO, Any

import msgspec
import psycopg
from django.conf import settings
from django.utils import timezone
from psycopg.sql import SQL, Identifier

from games.lib.database import connection_parameters, first_line
from swapsite.errors import OperatorError
from swapsite.ops import schema
from swapsite.ops.backups import archive, drafts


def write(path: Path) -> archive.Manifest:
    """The file appears whole or not at all, and only its owner can read it."""
    try:
        is_taken = path.exists() and (not path.is_file() or path.stat().st_size)
        if is_taken and not archive.is_of_this_site(path, settings.SECRET_KEY):
            raise OperatorError(
                f"{path} is there already, and is not a backup of this site. Choose another name."
            )
        with drafts.draft_of(path) as draft:
            with zipfile.ZipFile(draft, "w", zipfile.ZIP_DEFLATED) as zipped:
                manifest = _copy_everything(zipped)
            _read_back(draft, path)
    except OSError as error:
        raise OperatorError(f"cannot write {path}: {error.strerror}.") from None
    except psycopg.Error as error:
        raise OperatorError(f"cannot read the database: {first_line(error)}.") from None
    return manifest


def write_safety_copy(data_dir: Path, occasion: str) -> Path:
    path = data_dir / "backups" / f"{timezone.now():%Y-%m-%d-%H%M%S}-{occasion}.zip"
    try:
        path.parent.mkdir(0o700, exist_ok=True)
    except OSError as error:
        raise OperatorError(f"cannot write {path.parent}: {error.strerror}.") from None
    print(f"Backing up the site as it is now, to {path}", flush=True)
    write(path)
    return path


def _read_back(draft: IO[bytes], path: Path) -> None:
    """Before it replaces an earlier one."""
    try:
        with zipfile.ZipFile(draft) as zipped:
            archive.read_through(zipfile.Path(zipped), path)
    except archive.DAMAGE as error:
        raise OperatorError(f"cannot write {path}: it did not read back whole ({error}).") from None


def _copy_everything(zipped: zipfile.ZipFile) -> archive.Manifest:
    with psycopg.connect(**connection_parameters()) as database:
        database.execute("SET TRANSACTION ISOLATION LEVEL REPEATABLE READ, READ ONLY")
        database.execute("SET client_encoding = 'UTF8'; SET DateStyle = 'ISO'; SET statement_timeout = 0")
        migrations = database.execute("SELECT app, name FROM django_migrations ORDER BY id").fetchall()
        tables = {
            table: archive.TableInfo(columns, _copy_table(database, table, columns, zipped))
            for table, columns in schema.tables(database, migrations).items()
        }
        sequences = database.execute(
            "SELECT sequencename, last_value FROM pg_sequences"
            " WHERE schemaname = current_schema() AND last_value IS NOT NULL"
        )
        manifest = archive.Manifest(
            archive.FORMAT,
            f"{timezone.now():%Y-%m-%dT%H:%M:%SZ}",
            settings.SECRET_KEY,
            migrations,
            tables,
            {name: value for name, value in sequences if name.removesuffix("_id_seq") in tables},
        )
    zipped.writestr(archive.MANIFEST, msgspec.json.encode(manifest))
    return manifest


def _copy_table(
    database: psycopg.Connection[Any], table: str, columns: list[str], zipped: zipfile.ZipFile
) -> int:
    statement = SQL("COPY {} ({}) TO STDOUT").format(
        Identifier(table), SQL(", ").join(map(Identifier, columns))
    )
    with database.cursor() as cursor, zipped.open(archive.member(table), "w", force_zip64=True) as file:
        with cursor.copy(statement) as rows:
            for row in rows:
                file.write(row)
        return cursor.rowcount
