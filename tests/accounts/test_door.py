"""What a stranger from the internet gets from a private site."""

import re

import aiohttp
import pytest

from tests.support.client import Caller, new_name
from tests.support.devices import add_guest, current, tap_face
from tests.support.forms import PASSWORD, Visitor
from tests.support.school import School, code_of, substitutes_link
from tests.support.server import Server
from tests.web.test_every_route import CALLS, PAGES, address_of

FROM_AFAR = {"X-Forwarded-For": "203.0.113.9"}  # The site has been told of no proxy.
OWNER, SITE, NEWS = "Mum Planted", "The Planted Family", "Planted is away today"


@pytest.fixture(scope="module")
async def shared_server(new_database, tmp_path_factory):
    variables = {"DATABASE_URL": new_database("door"), "SWAPSITE_RATE_LIMITS": "off"}
    with Server(tmp_path_factory.mktemp("site"), **variables) as server:
        async with Visitor(server.url, **FROM_AFAR) as owner:
            assert "This site is private" in (await owner.open("/")).text
            assert (await owner.submit("/", name=new_name())).status == 403
            link = re.search(r"/setup/\S+", server.output)[0]
            await owner.submit(link, username=OWNER, password1=PASSWORD, site_name=SITE, audience="family")
        yield server


@pytest.fixture
async def owner(new_visitor):
    visitor = await new_visitor()
    await visitor.log_in(OWNER)
    return visitor


@pytest.fixture
async def stranger(new_visitor):
    return await new_visitor(**FROM_AFAR)


async def test_no_route_shows_anyone_or_makes_a_player(stranger, owner, rigging):
    rigging.sql("UPDATE accounts_sitesettings SET announcement = %s", NEWS)
    table = await owner.api("/matches", {"visibility": "public", "pace": "async"})
    values = {"id": table["id"], "match_id": table["id"], "name": OWNER.replace(" ", "%20")}
    [before] = rigging.sql("SELECT count(*) FROM accounts_player")
    await stranger.open("/accounts/login/")
    fields = {"name": new_name(), "username": new_name(), "password1": PASSWORD}

    answers = {}
    for route in PAGES:
        answers["GET", route] = await stranger.open(address_of(route, values))
        answers["POST", route] = await stranger.submit(address_of(route, values), **fields)
    for call, (_who, body) in CALLS.items():
        method, route = call.split()
        sent = {"name": new_name()} if body == {"name": "x"} else body
        headers = {"X-CSRFToken": stranger.cookies["csrftoken"]}
        answers[call] = await stranger.open(
            address_of(f"api/v1{route}", values), method, json=sent, headers=headers
        )

    assert [key for key, page in answers.items() if page.status >= 500] == []
    assert [
        key for key, page in answers.items() if any(each in page.text for each in (OWNER, SITE, NEWS))
    ] == []
    assert rigging.sql("SELECT count(*) FROM accounts_player") == [before]
    at_home = (await owner.open("/?back")).text
    assert all(each in at_home for each in (OWNER, SITE, NEWS))


@pytest.mark.parametrize(
    ("headers", "is_outside"),
    [
        ({}, False),
        ({"Host": "kitchen.local"}, False),
        ({"X-Forwarded-For": "192.168.1.7"}, True),
        ({"Forwarded": "for=192.168.1.7"}, True),
        ({"X-Real-IP": "192.168.1.7"}, True),
        ({"Host": "abc.tunnel.example"}, True),
    ],
)
async def test_a_proxy_that_the_site_was_not_told_of_counts_as_the_internet(new_visitor, headers, is_outside):
    page = await (await new_visitor(**headers)).open("/")

    assert ("Quick match" not in page.text) == is_outside


async def test_so_does_a_proxy_that_shows_itself_only_by_its_old_http(server):
    async with aiohttp.ClientSession(version=aiohttp.HttpVersion10) as proxy, proxy.get(server.url) as page:
        assert "This site is private" in await page.text()


async def test_a_login_passes_and_so_do_the_faces_of_its_device(stranger):
    door = await stranger.open("/leaderboard/")
    form = await stranger.follow(door, "Log in")

    assert door.status == 403
    assert (await stranger.send(form.press("Log in", login=OWNER, password=PASSWORD))).status == 200
    guest = await add_guest(stranger, name := new_name())
    await stranger.submit("/accounts/logout/")
    assert name in (await stranger.open("/")).text
    assert (await stranger.submit("/who/", name=new_name())).status == 403
    assert (await tap_face(stranger, guest)).status == 200


async def test_a_tables_a_tournaments_and_a_classs_code_pass(owner, new_visitor):
    table, tournament = await owner.api("/matches", {}), await owner.api("/tournaments", {"rounds": 1})
    school = await School.founded(new_visitor, 1)
    await school.begin_lesson()
    far_away = [await new_visitor(**FROM_AFAR) for _ in range(3)]

    pages = [
        await far_away[0].submit(f"/join/{table['code']}/", name=new_name()),
        await far_away[1].submit(f"/join/{tournament['code']}/", name=new_name()),
        await far_away[2].send((await far_away[2].open(f"/join/{school.code}/")).press("Kid")),
    ]

    assert [page.path for page in pages] == [
        f"/matches/{table['id']}/",
        f"/tournaments/{tournament['id']}/",
        "/lesson/",
    ]


async def test_a_program_makes_its_guest_with_the_tables_code(owner, http, server):
    table, program = await owner.api("/matches", {}), Caller(http, server.url)
    program.headers = FROM_AFAR

    statuses = [
        (await program.ask("POST", "/guests", {"name": new_name(), **code})).status
        for code in ({}, {"code": "WRONG"}, {"code": table["code"]})
    ]

    assert statuses == [403, 404, 201]


async def test_a_shared_replay_passes_and_names_nobody(owner, stranger, anyone, rigging):
    table = await owner.api("/matches", {})
    await (await anyone.guest()).post("/join", {"code": table["code"]})
    await rigging.finish(table["id"], owner, 2)
    link = re.search(r"/shared/[\w-]+/", (await owner.submit(f"/matches/{table['id']}/share/")).text)[0]

    page = await stranger.open(link)

    assert (page.status, OWNER in page.text) == (200, False)


async def test_an_invitation_passes_until_it_is_withdrawn_and_its_use_is_logged(owner, stranger, new_visitor):
    page = await owner.send((await owner.open("/owner/")).press("Make a link"))
    link = re.search(r"/accounts/signup/\?invitation=[\w-]+", page.text)[0]

    await stranger.send(
        (await stranger.open(link)).press("Sign up", username=(name := new_name()), password1=PASSWORD)
    )
    await owner.send(page.press("Revoke"))

    assert (await stranger.api("/me"))["name"] == name
    assert (await (await new_visitor(**FROM_AFAR)).open(link)).status == 403
    log = (await owner.open("/admin/moderation/logentry/")).words
    assert all(
        words in log for words in ("Made invitation", "Signed up with invitation", name, "Revoked invitation")
    )


async def test_a_groups_link_takes_a_newcomer_through_signing_up(stranger, new_visitor, owner):
    school = await School.founded(new_visitor, 0)

    form = await stranger.open(await school.link("adult"))
    code = await stranger.send(form.press("Sign up", username=new_name(), password1=PASSWORD))
    joined = await stranger.send((await stranger.send(code.press("I have written"))).press("Join"))

    assert "Class 3B" in joined.text
    assert "Joined Class 3B to play" in (await owner.open("/admin/moderation/logentry/")).words


async def test_a_public_site_has_no_door(stranger, rigging):
    rigging.sql("UPDATE accounts_sitesettings SET outsiders_need_invitation = false")
    try:
        await stranger.play_now()
    finally:
        rigging.sql("UPDATE accounts_sitesettings SET outsiders_need_invitation = true")

    assert await current(stranger)
    assert await code_of(stranger, "/matches") is None


@pytest.fixture
async def at_a_school(new_visitor, rigging):
    school = await School.founded(new_visitor, 1)
    rigging.sql("UPDATE accounts_sitesettings SET signups_open = false, guests_open = false")
    yield school
    rigging.sql("UPDATE accounts_sitesettings SET signups_open = true, guests_open = true")


async def test_a_groups_invitation_works_where_sign_ups_are_closed(at_a_school, stranger):
    form = await stranger.open(await at_a_school.link("manager"))

    code = await stranger.send(form.press("Sign up", username=new_name(), password1=PASSWORD))
    await stranger.send((await stranger.send(code.press("I have written"))).press("Join"))

    assert (await stranger.open(at_a_school.path)).status == 200


async def test_where_guests_are_closed_a_visitor_knows_nobody_until_they_are_let_in(at_a_school, stranger):
    table = await (await at_a_school.child()).api("/matches", {})
    link, owners_profile = f"/join/{table['code']}/", f"/players/{OWNER}"

    waiting = await stranger.send((await stranger.open(link)).press("Ask to join", name=new_name()))

    assert "We have asked a grown-up" in waiting.text
    assert await code_of(stranger, owners_profile) == "not_found"
    assert await code_of(stranger, "/matches", {"visibility": "public"}) == "forbidden"
    await at_a_school.teacher.send((await at_a_school.teacher.open("/")).press("Let in"))
    assert (await stranger.open(link)).path == f"/matches/{table['id']}/"


async def test_a_substitutes_link_opens_the_door_to_its_board_alone(at_a_school, stranger):
    await stranger.submit(await substitutes_link(at_a_school))

    assert 'id="code"' in (await stranger.submit(f"{at_a_school.path}lesson/begin/")).text
    assert (await stranger.open("/leaderboard/")).status == 403


async def test_asking_at_a_familys_link_does_not_open_the_door(stranger, new_visitor, owner):
    family = await School.founded(new_visitor, 0)
    await family.teacher.submit(f"{family.path}settings/", name="The Otters", is_family="on")
    link = re.search(r"/family/[\w-]+/", (await family.teacher.open(family.path)).text)[0]
    name = (await family.teacher.api("/me"))["name"]

    await stranger.submit(link, name=new_name())

    assert (await stranger.open(f"/players/{name}/")).status == 403
    assert await code_of(stranger, f"/players/{name}") == "not_found"
    await family.teacher.send((await family.teacher.open(family.path)).press("Let in"))
    assert (await stranger.open(f"/players/{name}/")).status == 200
