"""Makes a data directory and a database into a configured Django."""

import hashlib
import os
import secrets
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from pathlib import Path

import django
import psycopg
from django.conf import settings
from django.contrib.staticfiles import finders
from django.core.exceptions import ImproperlyConfigured
from django.core.management import call_command
from django.db import DatabaseError, connection

from games.lib import alphabets
from games.lib.database import OUTAGE_ERRORS, connection_parameters, first_line
from swapsite import checks, environment
from swapsite.errors import DamagedDatabase, OperatorError, is_corruption
from swapsite.ops import schema, upgrades
from swapsite.ops.data_dir import DataDir
from swapsite.ops.postgres.cluster import Cluster


@contextmanager
def opened(data_dir: DataDir) -> Iterator[None]:
    """The settings come from the environment, so that child processes get the same ones."""
    os.environ["SWAPSITE_DATA_DIR"] = str(data_dir.path)
    if not os.environ.get("SWAPSITE_SECRET_KEY"):
        os.environ.update(SWAPSITE_SECRET_KEY=data_dir.secret_key(), _SWAPSITE_OWN_KEY="True")
    with ExitStack() as stack:
        if not os.environ.get("DATABASE_URL"):
            url = stack.enter_context(Cluster(data_dir.path).in_use(restarting=True))
            os.environ.update(DATABASE_URL=url, _SWAPSITE_OWN_POSTGRES="True")
            stack.callback(os.environ.pop, "DATABASE_URL")
        _set_up_django()
        # A restore that replaces the private Postgres comes here twice, and Django reads settings once.
        settings.DATABASES["default"].update(environment.database())
        _check_database()
        stack.callback(connection.close_pool)  # type: ignore[attr-defined]
        stack.callback(connection.close)
        try:
            yield
        except OUTAGE_ERRORS as error:
            raise _database_error("the database failed", error) from None


def without_database() -> None:
    os.environ.update(DATABASE_URL="postgres:///none", SWAPSITE_SECRET_KEY=secrets.token_urlsafe(50))
    _set_up_django()


def migrate() -> None:
    try:
        # Asked before anything is changed, so that the older version can still run on this database.
        if missing := alphabets.missing_collations():
            raise OperatorError(
                f"this Postgres lacks the ICU collation {missing[0]}, which sorts and finds names. "
                "Make a backup, and restore it to a UTF-8 database on a Postgres that was built with ICU."
            )
        with upgrades.migrating():
            if schema.is_behind():
                call_command("migrate", verbosity=0, interactive=False, skip_checks=True)
    except (DatabaseError, psycopg.Error) as error:
        raise _database_error("cannot set up the database", error) from None
    connection.close()


def migrate_if_new() -> None:
    """An existing database is left to `serve`: a running server may still need the older schema."""
    if "django_migrations" not in connection.introspection.table_names():
        migrate()


def collect_static_files() -> None:
    """Hashing and compressing them takes a while, so it is done only when they have changed."""
    sources = [
        Path(storage.path(name)) for finder in finders.get_finders() for name, storage in finder.list([])
    ]
    listing = sorted(f"{path} {path.stat().st_mtime_ns}" for path in sources)
    stamp = Path(settings.STATIC_ROOT, hashlib.sha256("\n".join(listing).encode()).hexdigest())
    if not stamp.exists():
        call_command("collectstatic", verbosity=0, interactive=False, clear=True)
        stamp.touch()


def _database_error(summary: str, error: Exception) -> OperatorError:
    kind = DamagedDatabase if is_corruption(error) else OperatorError
    return kind(f"{summary}: {first_line(error)}.")


def _set_up_django() -> None:
    try:
        django.setup()
    except ImproperlyConfigured as error:
        raise OperatorError(str(error)) from None
    checks.register()


def _check_database() -> None:
    try:
        psycopg.connect(**connection_parameters()).close()
    except (psycopg.Error, UnicodeError) as error:
        raise OperatorError(f"cannot use the database in DATABASE_URL: {first_line(error)}") from None
