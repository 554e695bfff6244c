"""Restoring over a database whose files are damaged."""

import shutil
import stat

import pytest

from swapsite.ops.postgres.cluster import Cluster
from tests.support.backups import KEPT, rewritten, sql, without
from tests.support.server import one_clear_line, swapsite

GARBAGE = b"\xde\xad" * 4096  # One page.
PLAYERS = "SELECT count(*) FROM accounts_player"


@pytest.fixture(scope="module")
def template(tmp_path_factory):
    home = tmp_path_factory.mktemp("whole")
    assert swapsite("restore", KEPT, "--data-dir", home).returncode == 0
    assert swapsite("createsuperuser", "--noinput", "--name", "Latecomer", "--data-dir", home).returncode == 0
    (home / "secret_key").write_text("a-later-key-" * 5 + "\n")
    return home


@pytest.fixture
def home(template, tmp_path):
    """A site with five players. The backup has four."""
    return shutil.copytree(template, tmp_path / "site")


def corrupt_a_page(home, table):
    with Cluster(home).in_use() as database:
        [(name,)] = sql(database, f"SELECT pg_relation_filepath('{table}')")
    with (home / "postgres" / name).open("r+b") as file:
        file.write(GARBAGE)
    return name


def overwrite_a_file(name, content):
    def damage(home):
        (home / "postgres" / name).write_bytes(content)
        return name

    return damage


def lose_the_control_file(home):
    (home / "postgres/global/pg_control").unlink()
    return "PG_VERSION"


@pytest.mark.parametrize(
    ("damage", "cause"),
    [
        (lambda home: corrupt_a_page(home, "matches_move"), "invalid page"),
        (lambda home: corrupt_a_page(home, "django_migrations"), "invalid page"),
        (lambda home: corrupt_a_page(home, "pg_database"), "invalid page"),
        (lose_the_control_file, "pg_control"),
        (overwrite_a_file("PG_VERSION", GARBAGE), "not a valid data directory"),
    ],
    ids=["a table", "the migrations", "the catalog", "pg_control", "PG_VERSION"],
)
def test_a_damaged_private_database_is_explained_and_then_set_aside(home, damage, cause):
    name = damage(home)
    old_file, old_key = (home / "postgres" / name).read_bytes(), (home / "secret_key").read_text()

    line = one_clear_line(swapsite("verify", "--data-dir", home))
    assert (cause in line, "--overwrite" in line) == (True, True), line
    assert "--overwrite" in one_clear_line(swapsite("restore", KEPT, "--data-dir", home))
    assert not list(home.glob("set-aside-*"))
    restored = swapsite("restore", KEPT, "--overwrite", "--data-dir", home)

    assert restored.returncode == 0, restored.stderr
    [aside] = home.glob("set-aside-*")
    assert (cause in restored.stdout, str(aside) in restored.stdout) == (True, True)
    assert ((aside / "postgres" / name).read_bytes(), (aside / "secret_key").read_text()) == (
        old_file,
        old_key,
    )
    assert stat.S_IMODE(aside.stat().st_mode) == 0o700
    assert swapsite("verify", "--data-dir", home).stdout == "All 3 replay.\n"


def test_what_is_set_aside_is_a_data_directory(home):
    corrupt_a_page(home, "matches_move")

    assert swapsite("restore", KEPT, "--overwrite", "--data-dir", home).returncode == 0

    for place, players in [(home, 4), (*home.glob("set-aside-*"), 5)]:
        with Cluster(place).in_use() as database:
            assert sql(database, PLAYERS) == [(players,)]


def test_the_old_files_stay_if_the_backup_is_bad_or_another_command_uses_them(home, tmp_path):
    corrupt_a_page(home, "matches_move")
    rewritten(tmp_path / "bad.zip", without("accounts_player"))

    bad = swapsite("restore", tmp_path / "bad.zip", "--overwrite", "--data-dir", home)
    with Cluster(home).in_use() as database:
        busy = swapsite("restore", KEPT, "--overwrite", "--data-dir", home)
        assert sql(database, PLAYERS) == [(5,)]

    assert "foreign key" in one_clear_line(bad)
    assert "another command" in one_clear_line(busy)
    assert not list(home.glob("set-aside-*"))


@pytest.mark.parametrize("table", ["matches_move", "django_migrations"])
def test_a_damaged_external_database_keeps_its_old_tables_in_another_schema(home, tmp_path, table):
    corrupt_a_page(home, table)
    with Cluster(home).in_use() as database:
        place = {"DATABASE_URL": database, "SWAPSITE_DATA_DIR": str(tmp_path / "web")}
        sql(database, "CREATE TABLE lodger AS SELECT 7 AS number")
        rewritten(tmp_path / "bad.zip", without("accounts_player"))
        assert "foreign key" in one_clear_line(
            swapsite("restore", tmp_path / "bad.zip", "--overwrite", **place)
        )
        old_key = (tmp_path / "web/secret_key").read_text()

        restored = swapsite("restore", KEPT, "--overwrite", **place)

        assert restored.returncode == 0, restored.stderr
        [(schema,)] = sql(database, "SELECT nspname FROM pg_namespace WHERE nspname LIKE 'set_aside%'")
        assert schema in restored.stdout
        assert sql(database, f"SELECT count(*) FROM {schema}.accounts_player") == [(5,)]
        assert (sql(database, PLAYERS), sql(database, "TABLE lodger")) == ([(4,)], [(7,)])
        assert [path.read_text() for path in tmp_path.glob("web/set-aside-*/secret_key")] == [old_key]
        assert swapsite("verify", **place).stdout == "All 3 replay.\n"
        assert swapsite("restore", KEPT, "--overwrite", **place).returncode == 0
