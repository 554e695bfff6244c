"""Backup and restore, between a private Postgres and an external one."""

import asyncio
import os
import random
import re
import shutil
import stat
import subprocess
import zipfile

import psycopg
import pytest

from swapsite.ops.postgres.cluster import Cluster
from tests.support.backups import KEPT, MANIFEST, rewritten, sql, wait_until_blocked, without
from tests.support.client import Caller, play_by_http
from tests.support.crowd import Crowd
from tests.support.forms import Visitor
from tests.support.server import SWAPSITE, Server, environment, free_port, one_clear_line, swapsite


async def its_push_key(visitor):
    return re.search(r"B[\w-]{86}", (await visitor.open("/notices/")).text)[0]


async def test_a_backup_made_during_play_moves_the_site_to_another_postgres(tmp_path, http, new_database):
    file, external = tmp_path / "my site.zip", {"DATABASE_URL": new_database("moved", migrated=False)}
    with Server(tmp_path / "old") as old:
        async with Visitor(old.url) as visitor:
            await visitor.sign_up("Անի")
            cookies, push_key = visitor.cookie_header, await its_push_key(visitor)
        match, players = await Caller(http, old.url).table(2, rules={"hand_size": 6}, turn_seconds=None)
        await play_by_http(match, players, random.Random(1), actions=2)
        before = await players[0].view(match)
        crowd = Crowd(http, [old.url], people=2, think=0.02)
        playing = asyncio.create_task(crowd.keep_a_table_busy())

        made = await asyncio.to_thread(old.command, "backup", file)

        playing.cancel()
        assert crowd.actions, made
        assert "already running" in one_clear_line(old.command("restore", file, "--overwrite"))
    assert stat.S_IMODE(file.stat().st_mode) == 0o600

    assert swapsite("restore", file, "--data-dir", tmp_path / "new", **external).stdout.startswith("Restored")

    with Server(tmp_path / "new", **external) as new:
        async with Visitor(new.url, Cookie=cookies) as visitor:
            assert (await visitor.api("/me"))["name"] == "Անի"
            assert await its_push_key(visitor) == push_key
        for player in players:
            player.url = new.url
        after = await players[0].view(match)
        assert (after["version"], after["hand"]) == (before["version"], before["hand"])
        await play_by_http(match, players, random.Random(1))
        assert (await Caller(http, new.url).guest()).id > players[-1].id
        assert new.command("verify").returncode == 0
        elsewhere = swapsite("restore", file, "--overwrite", "--data-dir", tmp_path / "third", **external)
        assert "a server is using this database" in one_clear_line(elsewhere)


@pytest.fixture(scope="module")
def occupied(new_database, tmp_path_factory):
    """Runs a command on a site that must come out of it unchanged."""
    database, home = new_database("occupied", migrated=False), tmp_path_factory.mktemp("occupied")

    def run(*arguments):
        return swapsite(*arguments, "--data-dir", home, DATABASE_URL=database)

    def state():
        return sql(database, "SELECT xmin::text, * FROM accounts_player"), (home / "secret_key").read_text()

    def run_and_compare(*arguments):
        before, result = state(), run(*arguments)
        assert state() == before
        return one_clear_line(result)

    assert run("createsuperuser", "--noinput", "--name", "Head Teacher").returncode == 0
    return run_and_compare


def test_restore_refuses_to_overwrite_without_the_flag(occupied):
    assert "--overwrite" in occupied("restore", KEPT)


def test_tables_that_are_not_the_sites_are_neither_copied_nor_dropped(new_database, tmp_path):
    database, file = new_database("lodgers", migrated=False), tmp_path / "site.zip"
    place = {"DATABASE_URL": database, "SWAPSITE_DATA_DIR": str(tmp_path)}
    swapsite("restore", KEPT, **place)
    sql(database, "CREATE TABLE accounts_player_old AS SELECT name FROM accounts_player")

    assert [swapsite("backup", file, **place).returncode for _night in range(2)] == [0, 0]

    assert swapsite("restore", file, "--overwrite", **place).returncode == 0
    assert sql(database, "SELECT count(*) FROM accounts_player_old") == [(4,)]
    sql(database, "UPDATE django_migrations SET app = 'shop' WHERE app = 'matches'")
    assert "another program" in one_clear_line(swapsite("restore", file, "--overwrite", **place))


def flip_a_bit(path):
    content = bytearray(KEPT.read_bytes())
    with zipfile.ZipFile(KEPT) as archive:
        content[archive.getinfo("tables/matches_move.copy").header_offset + 300] ^= 1
    path.write_bytes(content)


def unpacked(path, source=KEPT):
    with zipfile.ZipFile(source) as archive:
        archive.extractall(path)
    return path


def unpacked_and_cut_short(path):
    rows = unpacked(path) / "tables/matches_move.copy"
    rows.write_bytes(rows.read_bytes()[:-1])


def zipped_again(path, folders=("site",)):
    """As the Finder does it, after someone has looked into the folder."""
    with zipfile.ZipFile(KEPT) as original, zipfile.ZipFile(path, "w") as copy:
        for folder in folders:
            copy.mkdir(folder)
            copy.writestr(f"{folder}/.DS_Store", b"\0\0\0\1Bud1")
            copy.writestr(f"__MACOSX/{folder}/._{MANIFEST}", b"\0\5\26\7")
            for name in original.namelist():
                copy.writestr(f"{folder}/{name}", original.read(name))
    return path


@pytest.mark.parametrize(
    "repack",
    [
        unpacked,
        lambda path: unpacked(path) / MANIFEST,
        lambda path: zipped_again(path, ["Իմ կայքը 2"]),
        lambda path: unpacked(path, zipped_again(path.with_suffix(".zip"))),
    ],
    ids=["a folder", "the manifest in it", "zipped again", "and unpacked again"],
)
def test_a_backup_that_a_browser_has_unpacked_restores(new_database, tmp_path, repack):
    place = {"DATABASE_URL": new_database(tmp_path.name, migrated=False), "SWAPSITE_DATA_DIR": str(tmp_path)}

    restored = swapsite("restore", repack(tmp_path / "download"), **place)

    assert restored.stdout == "Restored the site as of 2026-12-25T08:19:04Z: 4 players and 3 matches.\n"
    assert swapsite("verify", **place).stdout == "All 3 replay.\n"


def test_a_killed_backup_leaves_nothing_behind(new_database, tmp_path):
    database, folder = new_database("killed"), tmp_path / "copies"
    folder.mkdir()
    variables = environment(DATABASE_URL=database, SWAPSITE_DATA_DIR=str(tmp_path))

    with psycopg.connect(database) as obstacle:
        obstacle.execute("LOCK matches_move")
        with subprocess.Popen([SWAPSITE, "backup", folder / "site.zip"], env=variables) as backup:
            wait_until_blocked(database, backup)
            backup.kill()

    assert list(folder.iterdir()) == []


def test_a_backup_clears_away_old_drafts_and_is_private_whatever_the_umask(new_database, tmp_path):
    folder = tmp_path / "copies"
    drafts = [".swapsite-abcd1234/draft", "old.zip.abcd1234.swapsite-partial"]
    others = [".swapsite-my-sites/secret_key", "being-written.zip.abcd1234.swapsite-partial"]
    for name in drafts + others:
        (folder / name).parent.mkdir(parents=True, exist_ok=True)
        (folder / name).touch()
    for name in [*drafts, others[0]]:
        os.utime(folder / name, (0, 0))
    variables = environment(DATABASE_URL=new_database("drafts"), SWAPSITE_DATA_DIR=str(tmp_path))

    subprocess.run([SWAPSITE, "backup", folder / "site.zip"], env=variables, umask=0, check=True)

    assert {path.name for path in folder.iterdir()} == {"site.zip", ".swapsite-my-sites", others[1]}
    assert stat.S_IMODE((folder / "site.zip").stat().st_mode) == 0o600
    with zipfile.ZipFile(folder / "site.zip") as archive:  # What `unzip` gives each file.
        assert {stat.S_IMODE(each.external_attr >> 16) for each in archive.infolist()} == {0o600}


@pytest.mark.parametrize(
    ("spoil", "saying"),
    [
        (lambda path: None, "No such file"),
        (lambda path: path.write_text("Dear diary"), "not a swapsite backup"),
        (lambda path: path.write_bytes(KEPT.read_bytes()[:-200]), "damaged"),
        (flip_a_bit, "damaged"),
        (lambda path: path.mkdir(), f"holds no {MANIFEST}"),
        (lambda path: zipped_again(path, ["monday", "friday"]), "holds 2 backups"),
        (unpacked_and_cut_short, "rows of matches_move are missing"),
        (lambda path: (unpacked(path) / "tables/matches_move.copy").unlink(), "matches_move.copy is missing"),
        (lambda path: rewritten(path, lambda manifest, _: manifest.update(made_at="Monday")), "made_at"),
        (lambda path: rewritten(path, without("accounts_player")), "foreign key"),
        (
            lambda path: rewritten(
                path, lambda _, members: members.update({"tables/matches_move.copy": b""})
            ),
            "missing",
        ),
        (lambda path: rewritten(path, lambda manifest, _: manifest.update(format=2)), "newer swapsite"),
        (
            lambda path: rewritten(path, lambda it, _: it["migrations"].append(["matches", "9999_x"])),
            "newer swapsite",
        ),
    ],
)
def test_a_bad_file_changes_nothing(occupied, tmp_path, spoil, saying):
    spoil(tmp_path / "backup.zip")

    assert saying in occupied("restore", tmp_path / "backup.zip", "--overwrite")


def test_backup_overwrites_no_other_file(occupied, tmp_path):
    (tmp_path / "diary").write_text("Dear diary")

    assert "is not a backup" in occupied("backup", tmp_path / "diary")
    shutil.copy(KEPT, tmp_path / "another site.zip")
    assert "not a backup of this site" in occupied("backup", tmp_path / "another site.zip")
    assert "no site" in one_clear_line(
        swapsite("backup", tmp_path / "x.zip", "--data-dir", tmp_path / "typo")
    )
    assert not (tmp_path / "typo").exists()
    assert "cannot write" in occupied("backup", tmp_path / "no such folder/backup.zip")
    assert (tmp_path / "diary").read_text() == "Dear diary"


async def test_the_private_database_is_backed_up_before_a_migration_and_a_newer_one_is_refused(tmp_path):
    with Cluster(tmp_path).in_use() as database:
        swapsite("createsuperuser", "--noinput", "--name", "Head Teacher", "--data-dir", tmp_path)
        swapsite("migrate", "admin", "zero", DATABASE_URL=database, SWAPSITE_DATA_DIR=str(tmp_path))

        with Server(tmp_path):
            [_before_going_back, older] = sorted((tmp_path / "backups").glob("*-before-migration.zip"))

        sql(
            database, "INSERT INTO django_migrations (app, name, applied) VALUES ('matches', '9999_x', now())"
        )
        for command in (["serve", "--port", str(free_port())], ["verify"]):
            assert "newer swapsite" in one_clear_line(swapsite(*command, "--data-dir", tmp_path))

        assert swapsite("restore", older, "--overwrite", "--data-dir", tmp_path).returncode == 0
        assert sql(database, "SELECT name FROM accounts_player") == [("Head Teacher",)]
        assert sql(database, "SELECT count(*) > 0 FROM django_migrations WHERE app = 'admin'") == [(True,)]
        assert len(list((tmp_path / "backups").glob("*-before-restore.zip"))) == 1
