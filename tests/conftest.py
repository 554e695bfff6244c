"""Real parts, each started only when a test first needs it."""

import os
import resource
import subprocess
from contextlib import AsyncExitStack, suppress

import aiohttp
import psycopg
import pytest
from django.conf import settings
from django.db import connection
from hypothesis import settings as hypothesis_settings
from psycopg.conninfo import conninfo_to_dict

from games.lib.database import SETTING_FOR
from swapsite.ops.postgres.cluster import Cluster

pytest.register_assert_rewrite("tests.support")

from tests.support.cache import cached  # noqa: E402
from tests.support.client import Caller  # noqa: E402
from tests.support.forms import PASSWORD, Visitor  # noqa: E402
from tests.support.rigging import Rigging  # noqa: E402
from tests.support.server import Server, swapsite  # noqa: E402

pytest_plugins = ["tests.support.browser_fixtures", "tests.support.school_fixtures"]
MANY_GAMES = {"test_random_games.py", "test_hard.py", "test_levels.py", "test_pairing.py", "test_fuzz.py"}

hypothesis_settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
hypothesis_settings.load_profile("seeded")
with suppress(ValueError):  # Some tests hold a thousand connections.
    resource.setrlimit(resource.RLIMIT_NOFILE, (4096, resource.getrlimit(resource.RLIMIT_NOFILE)[1]))


def pytest_xdist_auto_num_workers(config):
    """Two for each core, since most tests spend their time waiting. One file runs without any."""
    is_one_file = len(config.args) == 1 and ".py" in config.args[0]
    return 0 if is_one_file else min(2 * os.cpu_count(), 8)


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """The slow files go first, or one worker would still be busy long after the others."""
    for item in items:
        if item.path.parent.name in ("browser", "system"):
            item.add_marker("slow")
        # The server measures itself, and tracing would triple the time of the tests that play many games.
        if "shared_server" in item.fixturenames or item.path.name in MANY_GAMES:
            item.add_marker("no_cover")
    slow_files = {item.path for item in items if item.get_closest_marker("slow")}
    items.sort(key=lambda item: item.path not in slow_files)


@pytest.fixture(scope="session")
def postgres(tmp_path_factory):
    """It has a database called "migrated". That is made once, and its files are copied."""
    home = tmp_path_factory.mktemp("postgres")
    sources = ["games/*/migrations/*.py", "games/*/models.py", "games/*/models/*.py", "games/lib/*.py"]
    with cached("postgres", *sources, "swapsite/**/*.py") as seed:
        if not seed.exists():
            with Cluster(home).in_use() as url:
                database = copy_database(url, "template1", "migrated")
                # A new database is migrated first.
                result = swapsite(
                    "check", "--data-dir", tmp_path_factory.mktemp("template"), DATABASE_URL=database
                )
                assert result.returncode == 0, result.stderr
            subprocess.run(["cp", "-a", home, seed], check=True)
        else:
            subprocess.run(["cp", "-a", f"{seed}/.", home], check=True)
    with Cluster(home).in_use() as url:
        yield url


def copy_database(url, source, name):
    with psycopg.connect(url, autocommit=True) as connection:
        connection.execute(f"CREATE DATABASE {name} TEMPLATE {source}")
    return f"{url.rpartition('/')[0]}/{name}"


@pytest.fixture(scope="session")
def django_db_modify_db_settings(postgres):
    settings.DATABASES["default"]["TEST"]["TEMPLATE"] = "migrated"
    settings.DATABASES["default"].update(
        {SETTING_FOR[name]: value for name, value in conninfo_to_dict(postgres).items()}
    )


@pytest.fixture(scope="session")
def django_db_setup(django_db_setup, django_db_blocker):
    with django_db_blocker.unblock(), connection.cursor() as cursor:
        cursor.execute("DROP TRIGGER append_only ON moderation_logentry")  # Or tests could not empty it.


@pytest.fixture(scope="session")
def new_database(postgres):
    return lambda name, *, migrated=True: copy_database(
        postgres, "migrated" if migrated else "template1", name
    )


@pytest.fixture(scope="session")
def shared_server(new_database, tmp_path_factory):
    variables = {"DATABASE_URL": new_database("shared"), "SWAPSITE_RATE_LIMITS": "off"}
    with Server(tmp_path_factory.mktemp("site"), **variables) as server:
        yield server


@pytest.fixture
def server(shared_server):
    """Whatever a test does to it, it must not log an error."""
    before = len(shared_server.output)
    yield shared_server
    logged = shared_server.output[before:]
    assert "Traceback" not in logged, logged
    assert '"ERROR"' not in logged, logged


@pytest.fixture
async def http():
    connector = aiohttp.TCPConnector(limit=0)
    async with aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar()) as session:
        yield session


@pytest.fixture
def anyone(http, server):
    return Caller(http, server.url)


@pytest.fixture
def rigging(server, anyone):
    return Rigging(server.variables["DATABASE_URL"], anyone)


@pytest.fixture
async def new_visitor(server):
    async with AsyncExitStack() as stack:
        yield lambda **headers: stack.enter_async_context(Visitor(server.url, **headers))


@pytest.fixture
async def visitor(new_visitor):
    return await new_visitor()


@pytest.fixture
def administrator(shared_server):
    """The name of an administrator. Each server gets one, when a test first asks."""
    with psycopg.connect(shared_server.variables["DATABASE_URL"]) as database:
        is_there = database.execute("SELECT 1 FROM accounts_player WHERE name = 'Head Teacher'").fetchone()
    if not is_there:
        made = shared_server.command(
            "createsuperuser", "--noinput", "--name", "Head Teacher", DJANGO_SUPERUSER_PASSWORD=PASSWORD
        )
        assert made.returncode == 0, made.stderr
    return "Head Teacher"
