"""What is in the database, held against what this version of the code knows."""

from collections.abc import Iterable
from typing import Any

import psycopg
from django.db import connection
from django.db.migrations.executor import MigrationExecutor
from django.db.migrations.loader import MigrationLoader
from django.db.migrations.recorder import MigrationRecorder

from swapsite.errors import OperatorError

_COLUMNS = """
    SELECT table_name::text, array_agg(column_name::text ORDER BY ordinal_position)
    FROM information_schema.columns JOIN information_schema.tables USING (table_schema, table_name)
    WHERE table_schema = current_schema() AND table_type = 'BASE TABLE' AND table_name <> 'django_migrations'
    GROUP BY table_name ORDER BY table_name
"""


def tables(database: psycopg.Connection[Any], migrations: list[tuple[str, str]]) -> dict[str, list[str]]:
    """The tables that these migrations made, with their columns. Whatever else is there is left alone."""
    found = dict(database.execute(_COLUMNS).fetchall())
    if unknown(migrations):  # A newer version's tables can be told only by their names.
        labels = {"django", *(app for app, _name in migrations)}
        return {table: columns for table, columns in found.items() if table.partition("_")[0] in labels}
    loader = MigrationLoader(None)
    state = loader.graph.make_state(latest(migrations), real_apps=loader.unmigrated_apps)
    made = {model._meta.db_table for model in state.apps.get_models(include_auto_created=True)}
    return {table: columns for table, columns in found.items() if table in made}


def latest(migrations: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Those that no other of them builds on."""
    nodes, had = MigrationLoader(None).graph.node_map, set(migrations)
    return sorted(node for node in had & nodes.keys() if had.isdisjoint(nodes[node].children))


def applied() -> list[tuple[str, str]]:
    return list(MigrationRecorder(connection).applied_migrations())


def known() -> list[tuple[str, str]]:
    return list(MigrationLoader(None).graph.nodes)


def unknown(migrations: Iterable[tuple[str, str]]) -> list[str]:
    on_disk = MigrationLoader(None).disk_migrations
    known = {*on_disk, *(replaced for each in on_disk.values() for replaced in each.replaces)}
    return sorted(f"{app}.{name}" for app, name in migrations if (app, name) not in known)


def refuse_another_programs() -> None:
    migrations = applied()
    if all(app != "matches" for app, _name in migrations) and unknown(migrations):
        raise OperatorError("the database in DATABASE_URL belongs to another program. Nothing was changed.")


def refuse_a_newer_one() -> None:
    refuse_another_programs()
    if newer := unknown(applied()):
        raise OperatorError(
            f"this database belongs to a newer swapsite (it has {newer[0]}). Run that version, or restore "
            "a backup from before the upgrade. Nothing was changed."
        )


def is_behind() -> bool:
    executor = MigrationExecutor(connection)
    return bool(executor.migration_plan(executor.loader.graph.leaf_nodes()))
