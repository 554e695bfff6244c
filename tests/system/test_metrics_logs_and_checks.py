"""What an operator sees: the demo, metrics, logs, and the words for a bad setting."""

import json
import random
import re

import psycopg
import pytest
from prometheus_client.parser import text_string_to_metric_families

from swapsite.environment import VARIABLES
from tests.support.client import play_by_http
from tests.support.forms import PASSWORD, Visitor
from tests.support.server import ROOT, Server, one_clear_line

TOKEN = "a-token-for-prometheus"


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    variables = {"DATABASE_URL": new_database("operating"), "SWAPSITE_METRICS_TOKEN": TOKEN}
    with Server(tmp_path_factory.mktemp("site"), **variables) as server:
        yield server


@pytest.fixture
def server(shared_server):
    return shared_server


async def test_the_demo_has_something_on_every_page_and_leaves_nothing_behind(tmp_path):
    with Server(None, "--demo", DATABASE_URL="postgres:///real", TMPDIR=str(tmp_path)) as demo:
        name, password = re.search(r'Log in as "(.+?)" with the password (\w+)', demo.output).groups()
        async with Visitor(demo.url) as visitor:
            await visitor.log_in(name, password)
            for path, sample in {
                "/": "Speedy Cat",
                "/matches/": "Happy Frog",
                "/leaderboard/": "Brave Fox",
                "/tournaments/": "Ended",
                "/groups/1/": "Little Panda",
                f"/players/{name}/": "Sunny Bear",
                "/admin/": "Happy Frog",
            }.items():
                assert sample in (await visitor.open(path)).text, path

    assert list(tmp_path.iterdir()) == []


async def test_metrics_need_the_token_and_follow_play(server, http, anyone):
    async def scrape(token):
        async with http.get(f"{server.url}/metrics", headers={"Authorization": f"Bearer {token}"}) as reply:
            families = text_string_to_metric_families(await reply.text()) if reply.ok else ()
            return reply.status, {each.name: each.value for family in families for each in family.samples}

    match, players = await anyone.table(2)
    async with players[0].socket(match), players[1].socket(match):
        await play_by_http(match, players, random.Random(1), actions=1)
        _status, figures = await scrape(TOKEN)

    assert await scrape("a guess") == (401, {})
    assert (figures["swapsite_sockets"], figures["swapsite_matches"]) == (2, 1)
    assert figures["swapsite_move_seconds_count"] >= 1
    assert {"swapsite_event_loop_lag_seconds_count", "swapsite_overdue_deadlines"} <= figures.keys()


async def test_a_failure_is_logged_with_its_match_and_without_secrets_or_cards(server, rigging, visitor):
    match, (player, _other) = await rigging.table("red", ["red purple-super", "green green"])
    await visitor.sign_up()
    rigging.sql("ALTER TABLE matches_move ADD CONSTRAINT broken CHECK (false) NOT VALID")
    rigging.sql("ALTER TABLE accounts_loginlink RENAME TO misplaced")
    try:
        action = {"id": "a", "version": 0, "action": {"type": "play", "card": "red"}}
        await player.http.post(
            f"{server.url}/api/v1/matches/{match}/actions", json=action, headers=player.headers
        )
        page = await visitor.open("/move/a-secret-pass/")
    finally:
        rigging.sql("ALTER TABLE matches_move DROP CONSTRAINT broken")
        rigging.sql("ALTER TABLE misplaced RENAME TO accounts_loginlink")

    assert (page.status, "Your matches are safe" in page.text) == (500, True)
    lines = [json.loads(line) for line in server.output.splitlines() if line.startswith("{")]
    move, visit = [line for line in lines if line["level"] == "ERROR"]
    assert (move["match"], move["error"][-1]) == (match, "CheckViolation")
    assert visit["route"] == "move/<slug:token>/"
    for secret in ("a-secret-pass", player.headers["Authorization"][7:], PASSWORD, "purple-super", '"card'):
        assert secret not in server.output


async def test_a_page_is_a_friendly_503_while_the_database_is_away(server, postgres, visitor):
    await visitor.sign_up()
    with psycopg.connect(postgres, autocommit=True) as operator:
        operator.execute("ALTER DATABASE operating ALLOW_CONNECTIONS false")
        operator.execute("SELECT pg_terminate_backend(pid) FROM pg_stat_activity WHERE datname = 'operating'")
        page = await visitor.open("/matches/")
        operator.execute("ALTER DATABASE operating ALLOW_CONNECTIONS true")

    assert (page.status, "Try again in a moment" in page.text) == (503, True)


@pytest.mark.parametrize(
    ("variables", "sayings"),
    [
        (
            {
                "SWAPSITE_ULR": "x",
                "SWAPSITE_RATE_LIMITS": "no",
                "SWAPSITE_SECRET_KEY": "short",
                "SWAPSITE_PROXIES": "1",
            },
            ["Did you mean SWAPSITE_URL?", "neither on nor off", "SECRET_KEY is short", "Set SWAPSITE_URL"],
        ),
        (
            {
                "SWAPSITE_URL": "https://example.org",
                "REDIS_URL": "redis://127.0.0.1:1",
                "SWAPSITE_RATE_LIMITS": "off",
            },
            ["Set SWAPSITE_PROXIES=1", "the same SWAPSITE_SECRET_KEY", "for load tests"],
        ),
        (
            {
                "SWAPSITE_URL": "http://example.org",
                "SWAPSITE_EMAIL_FROM": "me",
                "SWAPSITE_METRICS_TOKEN": "t",
                "SWAPSITE_PUSH_ORIGINS": "x",
            },
            ["plain HTTP", "not a mail address", "METRICS_TOKEN is short", "no origin"],
        ),
    ],
)
def test_checks_explain_doubtful_settings(server, variables, sayings):
    said = server.command("check", "--deploy", **variables).stderr

    assert [saying for saying in sayings if saying not in said] == []


@pytest.mark.parametrize("name", ["REDIS_URL", "SWAPSITE_LOG_LEVEL", "SWAPSITE_PROXIES", "SWAPSITE_URL"])
def test_a_setting_that_cannot_be_read_is_named(server, name):
    assert name in one_clear_line(server.command("check", **{name: "nonsense"}))


def test_every_setting_is_in_the_manual():
    source = "".join(
        path.read_text() for folder in ("games", "swapsite") for path in (ROOT / folder).rglob("*.py")
    )
    read = set(re.findall(r'"(SWAPSITE_[A-Z_]+|DATABASE_URL|REDIS_URL)"', source))
    listed = set(re.findall(r"^\| `([A-Z_]+)` \|", (ROOT / "docs/settings.md").read_text(), re.MULTILINE))

    assert read == listed == VARIABLES
