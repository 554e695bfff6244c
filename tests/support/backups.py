"""Backups as they look on a bad day, and the databases that they meet."""

import json
import subprocess
import sys
import time
import zipfile

import psycopg

from tests.support.server import ROOT, environment

KEPT = ROOT / "tests/fixtures/schema-1.zip"
MANIFEST = "swapsite-backup.json"
_LOAD_WITHOUT_MIGRATING = """
import sys, zipfile, django, msgspec
django.setup()
from django.db import connection, transaction
from django.db.migrations.executor import MigrationExecutor
from swapsite.ops import schema
from swapsite.ops.backups import archive, restoring
backup = zipfile.Path(sys.argv[1])
manifest = msgspec.json.decode((backup / archive.MANIFEST).read_bytes(), type=archive.Manifest)
with transaction.atomic():
    if sys.argv[2] == "rows":
        restoring._load(connection.connection, backup, manifest)
    else:
        MigrationExecutor(connection).migrate(schema.latest(manifest.migrations))
"""


def sql(database, statement):
    with psycopg.connect(database, autocommit=True) as connection:
        cursor = connection.execute(statement)
        return cursor.fetchall() if cursor.description else None


def rewritten(path, change, source=KEPT):
    with zipfile.ZipFile(source) as original:
        members = {name: original.read(name) for name in original.namelist()}
    manifest = json.loads(members[MANIFEST])
    change(manifest, members)
    with zipfile.ZipFile(path, "w") as copy:
        for name, content in (members | {MANIFEST: json.dumps(manifest)}).items():
            copy.writestr(name, content)


def without(table):
    def change(manifest, members):
        members[f"tables/{table}.copy"], manifest["tables"][table]["rows"] = b"", 0

    return change


def manifest_of(backup):
    with zipfile.ZipFile(backup) as zipped:
        return json.loads(zipped.read(MANIFEST))


def released_site(database, backup=None):
    """Gives an empty database the tables of the first release, or those of a backup with its rows."""
    variables = environment(
        DATABASE_URL=database, SWAPSITE_SECRET_KEY="k" * 50, DJANGO_SETTINGS_MODULE="swapsite.settings"
    )
    arguments = [backup, "rows"] if backup else [KEPT, "empty"]
    subprocess.run([sys.executable, "-c", _LOAD_WITHOUT_MIGRATING, *arguments], env=variables, check=True)


def wait_until_blocked(database, process):
    waiting = "SELECT 1 FROM pg_stat_activity WHERE datname = current_database() AND wait_event = 'relation'"
    give_up_at = time.monotonic() + 120
    while not sql(database, waiting):
        assert process.poll() is None
        assert time.monotonic() < give_up_at
        time.sleep(0.05)
