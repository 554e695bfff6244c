"""The arrangement in docker-compose.yml, from real programs: Caddy, two servers, Postgres and Valkey."""

import asyncio
import json
import os
import secrets
import ssl
import subprocess
from contextlib import suppress
from pathlib import Path
from socket import AF_INET
from urllib.parse import urlsplit

import aiohttp
import psycopg
import pytest

from tests.support.client import PATIENCE, Caller, eventually
from tests.support.crowd import Crowd
from tests.support.fleet import fleet, program, wait_for_port
from tests.support.forms import PASSWORD
from tests.support.server import ROOT, environment, free_port

PROXY_TIMEOUT_SECONDS = 60
# All that differs from production: nothing is opened to the network, or trusted by this machine.
LOCAL = """
    admin off
    default_bind 127.0.0.1
    http_port {http_port}
    skip_install_trust
    storage file_system "{home}"
    servers {{
        protocols h1 h2
"""


def compose_config(**variables):
    command = [
        program("docker-compose", "docker-compose", "5"),
        "--env-file",
        "/dev/null",
        "config",
        "--format",
        "json",
    ]
    return subprocess.run(command, cwd=ROOT, env=environment(**variables), capture_output=True, text=True)


@pytest.fixture(scope="module")
def given():
    return {
        "SWAPSITE_URL": f"https://localhost:{free_port()}",
        "SWAPSITE_SECRET_KEY": secrets.token_urlsafe(50),
        "POSTGRES_PASSWORD": secrets.token_urlsafe(),
    }


@pytest.fixture(scope="module")
def services(given):
    result = compose_config(**given | {"SWAPSITE_URL": given["SWAPSITE_URL"] + "/"})  # As people copy it.
    assert result.returncode == 0, result.stderr
    return json.loads(result.stdout)["services"]


@pytest.fixture(scope="module")
def site(given, services, new_database, tmp_path_factory):
    home, http_port = tmp_path_factory.mktemp("production"), free_port()
    before, after = (ROOT / "Caddyfile").read_text().split("servers {")
    (home / "Caddyfile").write_text(before + LOCAL.format(http_port=http_port, home=home) + after)
    composed = {name: value for name, value in services["web1"]["environment"].items() if "SWAPSITE" in name}
    with fleet(home, new_database("production", migrated=False), **composed) as (servers, _valkey):
        # With no owner, the site would let nobody in through its proxy.
        servers[0].command(
            "createsuperuser", "--noinput", "--name", "Owner", DJANGO_SUPERUSER_PASSWORD=PASSWORD
        )
        upstreams = " ".join(f"127.0.0.1:{server.port}" for server in servers)
        path = f"{Path(program('caddy', 'caddy', '2')).parent}:{os.defpath}"
        variables = services["caddy"]["environment"] | {
            "UPSTREAMS": upstreams,
            "HOME": str(home),
            "PATH": path,
        }
        command = [
            each.replace("$$", "$").replace("/etc/caddy", str(home)) for each in services["caddy"]["command"]
        ]
        with subprocess.Popen(command, env=variables, stdout=subprocess.DEVNULL) as caddy:
            try:
                wait_for_port(http_port, caddy)
                yield servers, home / "pki/authorities/local/root.crt", http_port
            finally:
                caddy.kill()


@pytest.fixture
async def https(site, given):
    trusting = ssl.create_default_context(cafile=site[1])
    async with aiohttp.ClientSession(connector=aiohttp.TCPConnector(ssl=trusting)) as session:

        async def has_its_certificate():
            with suppress(aiohttp.ClientError):
                return (await session.get(f"{given['SWAPSITE_URL']}/healthz")).ok

        await eventually(has_its_certificate)
        yield session


@pytest.fixture
def anyone(https, given):
    return Caller(https, given["SWAPSITE_URL"])


def test_every_service_has_a_health_check_and_only_caddy_is_exposed(services):
    assert services.keys() == {"caddy", "web1", "web2", "postgres", "valkey"}
    assert all("healthcheck" in service for service in services.values())
    assert [name for name, service in services.items() if "ports" in service] == ["caddy"]


@pytest.mark.parametrize("missing", ["SWAPSITE_URL", "SWAPSITE_SECRET_KEY", "POSTGRES_PASSWORD"])
def test_nothing_secret_has_a_default(given, missing):
    result = compose_config(**given | {missing: ""})

    assert result.returncode
    assert f"Set {missing}" in result.stderr


def test_servers_that_start_together_migrate_once_and_pass_the_deployment_checks(site):
    servers = site[0]

    checked = servers[0].command("check", "--deploy", "--fail-level", "WARNING")

    assert (checked.returncode, checked.stderr) == (0, "")
    assert not any("warning" in server.output.lower() for server in servers)
    with psycopg.connect(servers[0].variables["DATABASE_URL"]) as database:
        query = "SELECT count(*) - count(DISTINCT (app, name)) FROM django_migrations"
        assert database.execute(query).fetchone() == (0,)


async def test_a_form_works_over_https_and_only_from_the_sites_own_origin(site, https, anyone):
    url = anyone.url
    async with https.get(f"http://localhost:{site[2]}/rules/", allow_redirects=False) as plain:
        assert plain.headers["Location"].startswith("https://localhost")
    async with https.get(f"{url}/") as home:
        assert "max-age" in home.headers["Strict-Transport-Security"]
        assert home.cookies["csrftoken"]["secure"]
    form = {"name": "Proxied Fox", "csrfmiddlewaretoken": home.cookies["csrftoken"].value}

    assert (await https.post(f"{url}/", data=form, headers={"Origin": "https://example.org"})).status == 403
    table = await https.post(f"{url}/", data=form, headers={"Origin": url})

    address = f"{url}/ws/v1{table.url.path.rstrip('/')}"
    async with https.ws_connect(address, origin=url) as socket:
        assert (await socket.receive_json())["type"] == "view"
    with pytest.raises(aiohttp.WSServerHandshakeError):
        await https.ws_connect(address, origin="https://example.org")


async def test_forged_forwarding_headers_change_neither_the_address_nor_the_links(site, anyone):
    host = await anyone.guest()
    forged = {"X-Forwarded-Host": "example.org", "X-Forwarded-Proto": "http"}
    assert (await host.ask("POST", "/matches", {}, headers=forged)).body["url"].startswith(anyone.url)

    async def guess(session, number):
        headers = {"X-Forwarded-For": f"203.0.113.{number}"}
        return (await session.get(f"{anyone.url}/join/CCCCCC/", headers=headers)).status

    def from_address(address):
        trusting = ssl.create_default_context(cafile=site[1])
        connector = aiohttp.TCPConnector(ssl=trusting, local_addr=(address, 0), family=AF_INET)
        return aiohttp.ClientSession(connector=connector, cookie_jar=aiohttp.DummyCookieJar())

    async with from_address("127.0.0.2") as guesser, from_address("127.0.0.3") as neighbour:
        assert [await guess(guesser, number) for number in range(201)] == [404] * 200 + [429]
        assert await guess(neighbour, 1) == 404


async def test_the_proxy_drops_a_connection_that_never_finishes_its_headers(site, given, https):
    async def until_dropped(port, tls):
        reader, writer = await asyncio.open_connection("localhost", port, ssl=tls, family=AF_INET)
        writer.write(b"GET / HTTP/1.1\r\nX-Slow: ")
        answer = await asyncio.wait_for(reader.read(), 45)
        writer.close()
        return answer

    secure_port, trusting = urlsplit(given["SWAPSITE_URL"]).port, ssl.create_default_context(cafile=site[1])

    answers = await asyncio.gather(until_dropped(site[2], None), until_dropped(secure_port, trusting))

    assert not any(answer.startswith((b"HTTP/1.1 2", b"HTTP/1.1 3")) for answer in answers)


async def test_a_match_is_played_through_the_proxy_with_one_server_stopped(site, anyone):
    crowd = Crowd(anyone.http, [anyone.url], people=3, think=0.02, rules={"hand_size": 5})
    playing = asyncio.create_task(crowd.keep_a_table_busy())

    async def has_begun():
        return crowd.actions

    await eventually(has_begun)
    await asyncio.to_thread(site[0][0].stop)
    crowd.opens_matches = False
    await asyncio.wait_for(playing, 120)
    await asyncio.to_thread(site[0][0].start)

    assert crowd.finished


async def test_a_socket_outlives_a_proxys_timeout_if_it_answers_pings_or_speaks(anyone):
    match, (idler, speaker) = await anyone.table(2, start=False)

    async def idle():
        async with idler.socket(match) as socket:
            for _ in range(3):
                assert await socket.until("ping", seconds=PROXY_TIMEOUT_SECONDS / 2)
            return await says_ping(socket)

    async def leave_pings_unanswered():
        async with speaker.socket(match, autoping=False) as socket:
            for _ in range(2):
                await asyncio.sleep(PROXY_TIMEOUT_SECONDS / 2)
                await socket.raw.send_json({"type": "ping", "n": 1})
            heard = [await socket.raw.receive(PATIENCE)]
            while sum('"pong"' in str(frame.data) for frame in heard) < 2 and not socket.raw.closed:
                heard.append(await socket.raw.receive(PATIENCE))
            return not socket.raw.closed

    async def says_ping(socket):
        await socket.raw.send_json({"type": "ping", "n": 1})
        return (await socket.until("pong"))["n"] == 1

    assert await asyncio.gather(idle(), leave_pings_unanswered()) == [True, True]
