"""What is in the database, held against what this version of the code knows."""

from collections.abc import Iterable
from typing import Any

import psycopg
from django.apps import apps
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from swapsite.errors import CannotStart

_COLUMNS = """
    SELECT table_name::text, array_agg(column_name::text ORDER BY ordinal_position)
    FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_schema = current_schema() AND table_type = 'BASE TABLE' AND table_name <> 'django_migrations'
    GROUP BY table_name ORDER BY table_name
"""


def tables(database: psycopg.Connection[Any]) -> dict[str, list[str]]:
    """The site's tables, each with its columns. Whatever else shares the database is left alone."""
    return {table: columns for table, columns in database.execute(_COLUMNS) if is_ours(table)}


def is_ours(name: str) -> bool:
    return name.partition("_")[0] in {"django", *(app.label for app in apps.get_app_configs())}


def applied() -> list[tuple[str, str]]:
    return list(MigrationRecorder(connection).applied_migrations())


def unknown(migrations: Iterable[tuple[str, str]]) -> list[str]:
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(replaced for each in on_disk.values() for replaced in each.replaces)}
    return sorted(f"{app}.{name}" for app, name in migrations if (app, name) not in known)


def refuse_a_newer_one() -> None:
    if newer := unknown(applied()):
        raise CannotStart(
            f"this database belongs to a newer swapsite (it has {newer[0]}). Run that version, or restore "
            "a backup from before the upgrade. Nothing was changed."
        )


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
