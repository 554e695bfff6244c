"""With the limits on. Each test is another address, as told by one trusted proxy."""

import asyncio
from itertools import count

import psycopg
import pytest

from tests.support.client import eventually, new_name
from tests.support.forms import PASSWORD, Visitor
from tests.support.server import Server

_addresses = (f"2001:db8:{number}::1" for number in count(1))


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    with Server(
        tmp_path_factory.mktemp("site"), DATABASE_URL=new_database("limits"), SWAPSITE_PROXIES="1"
    ) as server:
        # A site with no owner would keep every one of these addresses out.
        server.command("createsuperuser", "--noinput", "--name", "Owner", DJANGO_SUPERUSER_PASSWORD=PASSWORD)
        yield server


def address():
    return {"X-Forwarded-For": next(_addresses)}


def is_limited(page):
    return page.status == 429 and int(page.headers["Retry-After"]) > 0


async def test_forty_children_on_one_address_sign_up_mistype_and_join(new_visitor, anyone):
    school = address()
    tables = [await anyone.table(1, start=False, seats=5) for _ in range(10)]
    codes = [(await host.view(match))["code"] for match, (host,) in tables]

    async def child(number):
        visitor, name = await new_visitor(**school), new_name()
        pages = [await visitor.sign_up(name, password1="short"), await visitor.sign_up(name)]
        await visitor.submit("/accounts/logout/")
        pages += [
            await visitor.log_in(name, "oops"),
            await visitor.log_in(name, "oops again"),
            await visitor.log_in(name),
        ]
        pages += [await visitor.open("/join/WRONG/"), await visitor.open("/join/WRONGER/")]
        pages.append(await visitor.submit(f"/join/{codes[number // 4]}/"))
        return [page.status for page in pages], pages[-1].path

    results = await asyncio.gather(*map(child, range(40)))

    assert results == [
        ([200] * 5 + [404, 404, 200], f"/matches/{tables[number // 4][0]}/") for number in range(40)
    ]


async def test_guessing_one_password_stops_from_any_address_spelling_or_process(
    new_visitor, server, tmp_path
):
    name = new_name()
    await (await new_visitor(**address())).sign_up(name)
    guessers = [await new_visitor(**address()) for _ in range(14)]

    pages = await asyncio.gather(
        *(each.log_in(name.upper() if n % 2 else name, "guess") for n, each in enumerate(guessers))
    )

    assert sum(map(is_limited, pages)) == 4
    with Server(
        tmp_path, **server.variables, SWAPSITE_SECRET_KEY=(server.data_dir / "secret_key").read_text().strip()
    ) as other:
        async with Visitor(other.url, **address()) as visitor:
            assert is_limited(await visitor.log_in(name))


async def test_guessing_codes_stops_for_a_player_and_then_for_the_address(anyone, visitor):
    anyone.headers = forged = address()
    guesser = await anyone.guest()
    guesser.headers |= forged

    answers = [await guesser.ask("POST", "/join", {"code": "CCCCCC"}) for _ in range(11)]
    assert [answer.status for answer in answers] == [404] * 10 + [429]

    statuses = []
    for number in range(191):
        headers = {"X-Forwarded-For": f"10.0.0.{number}, {forged['X-Forwarded-For']}"}
        async with anyone.http.get(f"{anyone.url}/join/CCCCCC/", headers=headers) as reply:
            statuses.append(reply.status)
    assert statuses == [404] * 190 + [429]


async def test_guests_tables_and_socket_messages_have_limits(anyone):
    anyone.headers = address()
    host, *_ = [await anyone.guest() for _ in range(200)]
    assert is_limited(await anyone.ask("POST", "/guests", {"name": new_name()}))

    match, *_ = [(await host.post("/matches", {}))["id"] for _ in range(30)]
    assert is_limited(await host.ask("POST", "/matches", {}))

    async with host.socket(match) as socket:
        for number in range(500):
            await socket.raw.send_json({"type": "ping", "n": number})
        assert (await socket.until("error"))["code"] == "rate_limited"


async def test_quick_play_on_an_empty_site_waits_for_a_newcomer_and_then_deals(new_database, tmp_path):
    with Server(tmp_path, DATABASE_URL=new_database("empty")) as server:
        async with Visitor(server.url) as visitor, Visitor(server.url) as second:
            page = await visitor.find_players()
            await asyncio.sleep(7)

            assert (await second.find_players()).path == page.path
            view = await visitor.api(page.path.rstrip("/"))
            while view["status"] == "waiting":
                view = await visitor.api(f"{page.path.rstrip('/')}?wait={view['revision']}")
            assert [seat["bot"] for seat in view["seats"]] == [None, None, "easy", "easy"]


async def test_a_count_that_another_request_holds_is_waited_for(server, anyone):
    match, (host,) = await anyone.table(1, start=False, seats=3)
    right, wrong, school = {"code": (await host.view(match))["code"]}, {"code": "WRONG"}, address()
    first, second = await anyone.guest(), await anyone.guest()
    await first.ask("POST", "/join", wrong, headers=school)  # So that there is a count.

    with psycopg.connect(server.variables["DATABASE_URL"]) as holder:
        holder.execute("SELECT 1 FROM accounts_ratelimitcounter FOR UPDATE")
        assert (await second.ask("POST", "/join", right, headers=school)).body == {"id": match, "seat": 1}
        guessing = asyncio.create_task(first.ask("POST", "/join", wrong, headers=school))
        await asyncio.wait([guessing], timeout=0.7)
        assert not guessing.done()

    assert (await guessing).refusal == (404, "not_found")


async def test_a_login_that_waits_holds_up_no_other_from_its_address(server, new_visitor, rigging):
    school = address()
    stuck, free, names = await new_visitor(**school), await new_visitor(**school), [new_name(), new_name()]
    for name in names:
        await (await new_visitor(**address())).sign_up(name)

    async def is_waiting():
        return rigging.sql("SELECT 1 FROM pg_locks WHERE NOT granted")

    with psycopg.connect(server.variables["DATABASE_URL"]) as holder:
        holder.execute("SELECT FROM accounts_player WHERE name = %s FOR UPDATE", names[:1])
        waiting = asyncio.create_task(stuck.log_in(names[0]))
        await eventually(is_waiting)

        assert (await asyncio.wait_for(free.log_in(names[1]), 15)).path == "/"

    assert (await waiting).path == "/"


async def test_guessing_a_screens_code_stops(new_visitor):
    guesser = await new_visitor(**address())
    match, screen = await guesser.play_now(), await guesser.api("/screens", {})

    async def pair(code):
        return (await guesser.api("/screens/pair", {"code": code, "match": match}))["error"]["code"]

    assert {await pair("AAAAAA") for _ in range(10)} == {"not_found"}
    assert await pair(screen["code"]) == "rate_limited"


async def test_a_device_where_someone_has_logged_in_has_its_own_allowance_of_guesses(new_visitor, rigging):
    school, name = address(), new_name()
    own, pupil = await new_visitor(**school), await new_visitor(**school)
    await own.sign_up(name)
    await own.submit("/accounts/logout/")

    guesses = [await pupil.log_in(name, "guess") for _ in range(12)]
    rigging.sql(
        "UPDATE accounts_ratelimitcounter SET count = 5000"
    )  # The school's address has spent its allowance too.

    assert sum(map(is_limited, guesses)) == 2
    assert is_limited(await (await new_visitor(**address())).log_in(name))
    assert (await own.log_in(name)).path == "/"
    assert [is_limited(await own.log_in(name, "guess")) for _ in range(11)] == [False] * 10 + [True]


async def test_a_stranger_cannot_store_rows_without_end(new_visitor, rigging):
    stranger = await new_visitor(**address())
    await stranger.open("/")
    counting = (
        "SELECT (SELECT count(*) FROM accounts_sentform), (SELECT count(*) FROM accounts_ratelimitcounter)"
    )
    [(forms, _counts)] = rigging.sql(counting)

    pages = [
        await stranger.open(
            path, "POST", data=stranger.hidden_fields() | {"language": "en"}, allow_redirects=False
        )
        for path in ["/language/", "/groups/"] * 105
    ]

    assert sum(map(is_limited, pages)) == 10
    assert rigging.sql(counting)[0][0] == forms + 200
    await stranger.log_in("Nobody At All")
    rigging.sql("UPDATE accounts_ratelimitcounter SET count = 5000")
    before = rigging.sql(counting)
    assert all([is_limited(await stranger.log_in(new_name())) for _ in range(3)])
    assert rigging.sql(counting) == before
