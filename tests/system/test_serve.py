"""The server as an operator meets it, each with its own private Postgres."""

import asyncio
import random
import re
import shutil
import signal
import socket
import subprocess
import sys
from contextlib import suppress

import psutil
import pytest

from games import engine
from swapsite.ops.postgres.cluster import Cluster
from tests.support.client import Caller, eventually, play_by_http
from tests.support.forms import PASSWORD, Visitor
from tests.support.server import ROOT, Server, free_port, one_clear_line, swapsite


def postmaster(data_dir):
    return psutil.Process(int((data_dir / "postgres/postmaster.pid").read_text().split()[0]))


def has_ended(process):
    return not process.is_running() or process.status() == psutil.STATUS_ZOMBIE


@pytest.fixture
def site(restartable):
    return restartable if restartable.process.poll() is None else restartable.start()


@pytest.fixture(scope="module")
def restartable(tmp_path_factory):
    data_dir = tmp_path_factory.mktemp("site") / "a long name, with 'spaces'" / ("deep" * 25)
    with Server(data_dir, command=[ROOT / "bin/serve"]) as server:
        yield server


def test_serving_installs_nothing_where_the_tests_libraries_are(restartable):
    """Installing takes the `swapsite` command away for a moment, from whatever else is running."""
    serving, testing = (
        set(re.findall(r"^\S+==.*", (ROOT / f"requirements/{name}.txt").read_text(), re.MULTILINE))
        for name in ("serve", "test")
    )

    assert "Installing" not in restartable.output
    assert serving < testing


@pytest.mark.parametrize("postgres_too", [False, True], ids=["the server", "and Postgres"])
async def test_after_kill_9_a_match_resumes_with_every_acknowledged_move(site, http, postgres_too):
    match, players = await Caller(http, site.url).table(3)
    chance = random.Random(4)
    acknowledged = await play_by_http(match, players, chance, actions=12)
    before = await players[0].view(match, "?after=0")
    doomed = [postmaster(site.data_dir), *postmaster(site.data_dir).children()] if postgres_too else []

    site.stop(signal.SIGKILL)
    for process in doomed:
        with suppress(psutil.NoSuchProcess):
            process.kill()
    site.start()

    after = await players[0].view(match, "?after=0")
    assert after["moves"][: before["version"]] == before["moves"]
    assert after["version"] == before["version"] + (before["phase"] == "slap")
    for player, *sent in acknowledged:
        assert (await player.act(match, *sent)).body["version"] == after["version"]
    await play_by_http(match, players, chance)
    record = await players[0].get(f"/matches/{match}/record")
    assert engine.replay(record, record["moves"]).winner == record["winner"]


@pytest.mark.parametrize("how", [signal.SIGTERM, signal.SIGINT])
async def test_a_signal_stops_everything_and_logins_and_history_survive(site, how):
    async with Visitor(site.url) as visitor:
        match = await visitor.play_now()
        async with visitor.http.ws_connect(f"/ws/v1/matches/{match}", origin=site.url):
            postgres, logged = postmaster(site.data_dir), len(site.output)

            assert site.stop(how) == 0

        assert has_ended(postgres)
        assert site.output[logged:] == ""
        site.start()
        assert match in (await visitor.open("/matches/")).text


async def test_a_command_makes_an_administrator_while_the_server_runs_and_ends_the_link(site):
    [link] = set(re.findall(r"/setup/\S+", site.output))

    site.command(
        "createsuperuser", "--noinput", DJANGO_SUPERUSER_PASSWORD=PASSWORD, DJANGO_SUPERUSER_NAME="Mum"
    )

    async with Visitor(site.url) as visitor:
        assert (await visitor.open(link)).status == 404
        await visitor.log_in("mum")
        assert (await visitor.open("/admin/")).path == "/admin/"
        assert "DEBUG" not in (await visitor.open("/no-such-page/")).text


def run(command, **options):
    return subprocess.run(command, capture_output=True, text=True, **{"check": False, **options})


def test_a_command_works_with_no_server_and_leaves_no_postgres_behind(tmp_path):
    result = swapsite("createsuperuser", "--noinput", "--name", "Dad", SWAPSITE_DATA_DIR=str(tmp_path))

    assert (result.returncode, result.stderr) == (0, "")
    assert not (tmp_path / "postgres/postmaster.pid").exists()
    assert (tmp_path / "secret_key").stat().st_mode & 0o777 == 0o600


def test_the_migrations_are_up_to_date(site):
    assert site.command("makemigrations", "--check", "--dry-run").returncode == 0


def test_a_second_server_in_one_directory_is_refused(site):
    line = one_clear_line(site.command("serve", "--port", free_port()))

    assert f"already running in {site.data_dir} (process {site.process.pid})" in line


def test_a_busy_port(tmp_path):
    with socket.create_server(("127.0.0.1", 0)) as busy:
        port = busy.getsockname()[1]

        assert f"port {port} is already in use" in one_clear_line(
            swapsite("serve", "--port", port, "--data-dir", tmp_path)
        )


def test_a_data_directory_that_cannot_be_written(tmp_path):
    (tmp_path / "file").touch()

    for place in (tmp_path / "file", tmp_path / "file" / "below"):
        assert "cannot write to the data directory" in one_clear_line(swapsite("serve", "--data-dir", place))


@pytest.mark.parametrize(
    "url",
    [
        "nonsense",
        "mysql://me:hunter2@127.0.0.1/db",
        "postgres://me:hunter2@127.0.0.1",
        "postgres://me:hunter2@[broken/db",
        "postgres://me:hunter2@127.0.0.1:port/db",
        "postgres://me:hunter2@127.0.0.1:{closed}/db",
    ],
)
def test_a_bad_database_url_is_named_without_its_password(tmp_path, url):
    result = swapsite(
        "serve", "--port", free_port(), "--data-dir", tmp_path, DATABASE_URL=url.format(closed=free_port())
    )

    line = one_clear_line(result)
    assert ("DATABASE_URL" in line, "hunter2" in line) == (True, False)


def test_an_old_python():
    pretend = (
        "import sys, runpy; sys.version_info = (3, 9, 0); sys.path[0] = 'bin'; runpy.run_path('bin/serve')"
    )

    assert "3.11 or newer is needed, and this is 3.9" in one_clear_line(
        run([sys.executable, "-c", pretend], cwd=ROOT)
    )


async def test_dev_mode_shows_debug_pages_and_reloads_on_an_edit(tmp_path):
    source = tmp_path / "source"
    for name in ("games", "swapsite", "templates"):
        shutil.copytree(ROOT / name, source / name)
    command = [sys.executable, "-P", "-m", "swapsite", "serve"]
    with Server(tmp_path / "data", "--dev", command=command, PYTHONPATH=str(source)) as server:
        async with Visitor(server.url) as visitor:
            assert "DEBUG = True" in (await visitor.open("/no-such-page/")).text
            health = source / "games/web/views/health.py"
            health.write_text(health.read_text().replace("OK", "Edited"))

            async def has_restarted():
                return server.output.count("swapsite is ready") == 2

            await eventually(has_restarted, 60)
            assert (await visitor.open("/healthz")).text == "Edited\n"
        family = psutil.Process(server.process.pid).children(recursive=True)
    assert all(has_ended(process) for process in psutil.wait_procs(family, 10)[1])


async def test_while_the_database_is_away_answers_are_503_and_a_retry_then_counts_once(tmp_path, http):
    (tmp_path / "postgres").mkdir()
    cluster = Cluster(tmp_path / "postgres")
    with cluster.in_use() as url, Server(tmp_path / "site", DATABASE_URL=url) as server:
        match, players = await Caller(http, server.url).table(2)
        view = await players[0].view(match)
        player = players[view["turn"]]
        action = (await player.view(match))["legal"][0]
        async with player.socket(match) as socket, Visitor(server.url) as visitor:
            postgres = postmaster(tmp_path / "postgres")
            postgres.send_signal(signal.SIGQUIT)
            psutil.wait_procs([postgres], 30)

            by_http, by_socket, health = await asyncio.gather(
                player.act(match, 0, action, "retry"),
                socket.act(action, 0, "retry"),
                visitor.open("/healthz"),
            )
            assert (by_http.refusal, by_socket["code"], health.status) == (
                (503, "unavailable"),
                "unavailable",
                503,
            )

            cluster.ensure_running()

            async def is_accepted():
                return (await player.act(match, 0, action, "retry")).status == 200

            await eventually(is_accepted)
            await socket.until_view(lambda view: view["version"] > 0)
            assert [move["type"] for move in socket.moves].count(action["type"]) == 1
        assert "Traceback" not in server.output


async def test_a_private_postgres_that_dies_is_started_again(site):
    dead = postmaster(site.data_dir)
    dead.kill()

    async with Visitor(site.url) as visitor:

        async def is_back():
            return "Starting it again" in site.output and (await visitor.open("/healthz")).status == 200

        await eventually(is_back)
    assert postmaster(site.data_dir).pid != dead.pid


def test_a_copy_of_a_running_site_keeps_to_its_own_postgres(site, tmp_path):
    run(["cp", "-a", site.data_dir, tmp_path / "copy"])

    assert swapsite("check", "--data-dir", tmp_path / "copy").returncode == 0

    assert site.command("check", "--database", "default").returncode == 0


async def test_it_stops_cleanly_in_the_middle_of_many_calls(new_database, tmp_path, http):
    server = Server(tmp_path, DATABASE_URL=new_database("stopping"), SWAPSITE_RATE_LIMITS="off")
    for _ in range(3):
        player = await Caller(http, server.start().url).guest()
        calls = [asyncio.create_task(player.post("/matches", {})) for _ in range(100)]
        await calls[10]

        assert await asyncio.to_thread(server.stop) == 0
        await asyncio.gather(*calls, return_exceptions=True)
    assert "Traceback" not in server.output
    assert "The database is away" not in server.output
