"""The one backup that is made before a database is migrated."""

import json
import signal
import stat
import subprocess
import zipfile
from concurrent.futures import ThreadPoolExecutor

import psycopg
import pytest

from tests.support.backups import MANIFEST, released_site, sql, wait_until_blocked
from tests.support.server import SWAPSITE, Server, environment, free_port, one_clear_line, swapsite

REFUSE_EVERY_MIGRATION = """
    CREATE FUNCTION refuse() RETURNS event_trigger LANGUAGE plpgsql AS $$ BEGIN RAISE 'Not today'; END $$;
    CREATE EVENT TRIGGER refuse ON ddl_command_start WHEN TAG IN ('CREATE TABLE', 'ALTER TABLE')
    EXECUTE FUNCTION refuse();
"""


@pytest.fixture(scope="module")
def template(new_database):
    released_site(new_database("released", migrated=False))
    return "released"


@pytest.fixture
def database(postgres, template, tmp_path):
    """An external database that the first release left."""
    name = f"upgrade_{tmp_path.name}".lower()
    sql(postgres, f"CREATE DATABASE {name} TEMPLATE {template}")
    return f"{postgres.rpartition('/')[0]}/{name}"


def applied(database):
    return sql(database, "SELECT app, name FROM django_migrations ORDER BY id")


def copies(home):
    return sorted(home.glob("backups/*-before-migration.zip"))


def migrations_in(copy):
    with zipfile.ZipFile(copy) as zipped:
        return [tuple(each) for each in json.loads(zipped.read(MANIFEST))["migrations"]]


def test_servers_that_start_together_make_one_private_copy(database, tmp_path):
    before = applied(database)
    servers = [Server(tmp_path / name, DATABASE_URL=database) for name in ("one", "two")]

    with ThreadPoolExecutor() as threads:
        starts = [threads.submit(server.start) for server in servers]
    for server in servers:
        server.stop()

    assert [start.exception() for start in starts] == [None, None]
    [copy] = copies(tmp_path / "one") + copies(tmp_path / "two")
    assert migrations_in(copy) == before != applied(database)
    assert [stat.S_IMODE(each.stat().st_mode) for each in (copy.parent, copy)] == [0o700, 0o600]


def test_an_interrupted_upgrade_keeps_its_first_copy_and_the_newest_three_stay(database, tmp_path):
    before, place = applied(database), {"DATABASE_URL": database, "SWAPSITE_DATA_DIR": str(tmp_path)}
    (tmp_path / "backups").mkdir()
    # A clock that was once wrong has named these for the future.
    earlier = [tmp_path / f"backups/{year}-01-01-000000-before-migration.zip" for year in (2997, 2998, 2999)]
    others = [tmp_path / f"backups/2020-01-01-000000-{kind}.zip" for kind in ("site", "before-restore")]
    for path in earlier + others:
        path.touch()

    with psycopg.connect(database) as obstacle:
        obstacle.execute("LOCK matches_seat IN ACCESS SHARE MODE")
        with subprocess.Popen(
            [SWAPSITE, "serve", "--port", str(free_port())], env=environment(**place)
        ) as first:
            wait_until_blocked(database, first)
            first.send_signal(signal.SIGKILL)
    assert applied(database) != before
    [copy, *kept] = copies(tmp_path)
    assert swapsite("migrate", "--plan", **place).returncode == 0
    assert swapsite("migrate", "matches", **place).returncode == 0
    resumed = swapsite("migrate", **place)

    assert (resumed.returncode, str(copy) in resumed.stdout) == (0, True)
    assert copies(tmp_path) == [copy, *kept] == [copy, *earlier[1:]]
    assert migrations_in(copy) == before
    assert all(path.exists() for path in others)


def test_an_upgrade_that_never_got_started_replaces_its_copy_a_day_later(database, tmp_path):
    def fail_to_upgrade():
        line = one_clear_line(
            swapsite("serve", "--port", free_port(), "--data-dir", tmp_path, DATABASE_URL=database)
        )
        assert "Not today" in line
        return copies(tmp_path)

    sql(database, REFUSE_EVERY_MIGRATION)
    [first] = fail_to_upgrade()
    assert fail_to_upgrade() == [first]
    [(note,)] = sql(database, "SELECT obj_description('django_migrations'::regclass)::json")
    sql(
        database,
        f"COMMENT ON TABLE django_migrations IS '{json.dumps(note | {'began_at': '2020-01-01T00:00:00Z'})}'",
    )

    [second] = fail_to_upgrade()

    assert second != first


def test_each_finished_migration_has_its_own_copy_and_one_that_does_nothing_has_none(database, tmp_path):
    def copies_after(*arguments):
        assert swapsite("migrate", *arguments, "--data-dir", tmp_path, DATABASE_URL=database).returncode == 0
        return len(copies(tmp_path))

    steps = [["--plan"], [], [], ["admin", "zero"], []]

    assert [copies_after(*step) for step in steps] == [0, 1, 1, 2, 3]


def test_a_new_database_needs_no_copy(new_database, tmp_path):
    database = new_database("never_used", migrated=False)

    assert swapsite("migrate", "--data-dir", tmp_path, DATABASE_URL=database).returncode == 0
    assert copies(tmp_path) == []


@pytest.mark.parametrize("command", ["serve", "migrate"])
def test_nothing_is_migrated_if_the_copy_cannot_be_made(database, tmp_path, command):
    before, options = applied(database), ["--port", free_port()] * (command == "serve")
    (tmp_path / "backups").write_text("In the way")

    line = one_clear_line(swapsite(command, *options, "--data-dir", tmp_path, DATABASE_URL=database))

    assert "not migrated" in line
    assert f"cannot write {tmp_path}/backups" in line
    assert applied(database) == before
