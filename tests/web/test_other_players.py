"""Each player of a device has their own links, turns, sanctions and language."""

import re

import pytest

from tests.support.client import eventually, new_name
from tests.support.devices import add_guest, current, tap_face
from tests.support.forms import PASSWORD
from tests.support.school import School

HANDS = ["red red-switch blue", "red red-switch green", "red red-switch purple"]
MIA, TOM = 1, 2  # Their seats at a shared table.


@pytest.fixture
async def tablet(visitor):
    """Mia is its current player."""
    visitor.names = {await add_guest(visitor, name): name for name in (new_name(), new_name())}
    visitor.mia, visitor.tom = visitor.names
    return visitor


@pytest.fixture
def shared_table(tablet, anyone, rigging):
    async def sit_down(*, deal=True, **options):
        match, (host,) = await anyone.table(1, start=False, seats=3, **options)
        for player in tablet.names:
            await tablet.api(f"/join?as={player}", {"code": (await host.view(match))["code"]})
        if deal:
            await rigging.deal(match, "red", HANDS)
            await eventually(lambda: is_dealt(match, host))
        return f"/matches/{match}/", host

    async def is_dealt(match, host):
        return (await host.view(match))["status"] == "playing"

    return sit_down


@pytest.fixture
async def sanction(new_visitor, administrator):
    admin = await new_visitor()
    await admin.log_in(administrator)
    return lambda player, kind: admin.submit(
        f"/admin/accounts/player/{player}/sanction/", kind=kind, reason="unkind", note="Be nice"
    )


def faces_on(page):
    return [int(each) for each in re.findall(r'class="person" name="player" value="(\d+)"', page.text)]


async def seats_of(host, path):
    return (await host.view(path.split("/")[2]))["seats"]


@pytest.mark.parametrize("page", ["", "replay/", "?for={mia}"])
@pytest.mark.parametrize("is_anyone_current", [True, False])
async def test_a_link_to_anothers_match_offers_to_switch_to_them(tablet, page, is_anyone_current):
    path = f"/matches/{await tablet.play_now()}/" + page.format(mia=tablet.mia)
    await tap_face(tablet, tablet.tom)
    if not is_anyone_current:
        await tablet.submit("/accounts/logout/")

    offer = await tablet.open(path)
    opened = await tablet.send(offer.press(tablet.names[tablet.mia]))

    assert faces_on(offer) == [tablet.mia]
    assert (opened.status, opened.address, await current(tablet)) == (200, path.split("?")[0], tablet.mia)


async def test_the_offer_tells_nothing_of_a_match_that_nobody_here_may_see(tablet, anyone):
    match, (host, _other) = await anyone.table(2)

    for query in ("", f"?for={host.id}", "?for=x"):
        for each in (match, match[::-1]):
            page = await tablet.open(f"/matches/{each}/{query}")
            assert (page.status, faces_on(page), "no such match" in page.text) == (404, [], True)
    named = [await tablet.open(f"/matches/{each}/?for={tablet.tom}") for each in (match, match[::-1])]
    assert [(page.status, faces_on(page)) for page in named] == [(200, [tablet.tom])] * 2
    assert host.name not in named[0].text


async def test_a_child_is_not_offered_a_way_to_watch_strangers(new_visitor, anyone):
    tablet = await new_visitor()
    await tablet.sign_up()
    await tablet.log_in(*next(iter((await School.founded(new_visitor, 1)).passwords.items())))
    match, _players = await anyone.table(2, visibility="public")

    page = await tablet.open(f"/matches/{match}/")

    assert (page.status, faces_on(page)) == (404, [])


async def test_a_link_for_an_adult_with_powers_asks_for_their_password(new_visitor):
    school = await School.founded(new_visitor, 1)
    tablet, teacher = school.teacher, await school.teacher.api("/me")
    await tablet.log_in(*next(iter(school.passwords.items())))

    asking = await tablet.send((await tablet.open(school.path)).press(teacher["name"]))

    assert await current(tablet) != teacher["id"]
    assert (await tablet.send(asking.press("Log in", password=PASSWORD))).path == school.path


async def test_a_link_for_someone_at_the_same_screen_just_opens_it(tablet, shared_table):
    path, _host = await shared_table()

    page = await tablet.open(f"{path}?for={tablet.tom}")

    assert (page.address, 'id="curtain"' in page.text) == (path, True)


async def test_the_home_page_leads_to_another_players_turn_in_one_tap(tablet, shared_table):
    path, host = await shared_table(pace="async")
    await tap_face(tablet, tablet.tom)
    assert "turn-of-" not in (await tablet.open("/?back")).text
    await host.act(path.split("/")[2], 0, {"type": "play", "card": "red"})

    opened = await tablet.send((await tablet.open("/?back")).press(f"{tablet.names[tablet.mia]}'s turn"))

    assert (opened.path, await current(tablet)) == (path, tablet.mia)


@pytest.mark.parametrize("visibility", ["private", "public"])
async def test_removing_the_current_player_leaves_the_table_to_the_others(tablet, shared_table, visibility):
    path, host = await shared_table(deal=False, visibility=visibility)

    await host.ask("DELETE", f"{path}seats/{MIA}")

    offer = await tablet.open(path)
    room = await tablet.send(offer.press(tablet.names[tablet.tom]))
    assert "taken off this table" in offer.text
    assert ("Waiting room" in room.text, "taken off this table" in room.text) == (True, False)


async def test_a_warning_reaches_a_player_who_is_not_current(tablet, shared_table, sanction):
    path, _host = await shared_table()
    await sanction(tablet.tom, "warn")

    offer = await tablet.open(path)
    warning = await tablet.send(offer.press(tablet.names[tablet.tom]))
    table = await tablet.send(warning.press("I understand"))

    assert ("Be nice" in offer.text, "Be nice" in warning.text) == (False, True)
    assert (table.path, 'id="curtain"' in table.text) == (path, True)


async def test_a_ban_is_read_once_and_the_others_play_on(tablet, shared_table, sanction):
    path, _host = await shared_table()
    await sanction(tablet.tom, "ban")

    ban = await tablet.send((await tablet.open(path)).press(tablet.names[tablet.tom]))
    table = await tablet.send(ban.press(tablet.names[tablet.mia]))

    assert (ban.status, "Be nice" in ban.text) == (403, True)
    assert (table.path, 'id="hand"' in table.text, await current(tablet)) == (path, True, tablet.mia)
    assert "Be nice" in (await tablet.send((await tablet.open("/?back")).press("A message"))).text
    assert (await tablet.api(path.rstrip("/")))["error"]["code"] == "banned"


async def test_one_players_language_is_not_the_others(tablet):
    async def language_of(player):
        return re.search(r'<html lang="(\w+)"', (await tap_face(tablet, player)).text)[1]

    await tablet.submit("/language/", language="hy", next="/")

    assert [await language_of(tablet.tom), await language_of(tablet.mia)] == ["en", "hy"]


async def test_saving_settings_keeps_the_language_that_the_others_came_in_with(visitor):
    await visitor.submit("/language/", language="es", next="/")
    _mia, tom = await add_guest(visitor), await add_guest(visitor)

    await visitor.submit("/language/", language="en", next="/")
    saved = await visitor.send((await visitor.open("/me/")).press("Save", language="en"))

    assert "Saved." in saved.text
    assert '<html lang="es"' in (await tap_face(visitor, tom)).text


@pytest.mark.parametrize("seat", [MIA, TOM])
async def test_one_player_leaves_and_the_other_plays_on(tablet, shared_table, seat):
    path, host = await shared_table()
    leaver, other = (tablet.mia, tablet.tom) if seat == MIA else (tablet.tom, tablet.mia)

    table = await tablet.send((await tablet.open(path)).press(f"Only {tablet.names[leaver]} leaves"))

    assert (table.status, table.path, await current(tablet)) == (200, path, other)
    assert [each["player"] for each in await seats_of(host, path) if each["left_at"] is not None] == [leaver]


async def test_without_scripts_each_of_two_players_can_leave(tablet, shared_table):
    path, host = await shared_table()

    for player in tablet.names:
        await tap_face(tablet, player)
        asking = await tablet.follow(await tablet.open(f"{path}?plain"), "Leave the match")
        await tablet.send(asking.press("Yes, leave"))

    assert [each["left_at"] for each in await seats_of(host, path)] == [None, 0, 0]


async def test_without_scripts_opening_the_table_ends_a_cover_and_its_own_refresh_does_not(
    tablet, shared_table, rigging
):
    path, host = await shared_table()
    refresh = re.search(r'content="2; url=([^"]+)"', (await tablet.open(f"{path}?plain")).text)[1]
    rigging.sql("UPDATE matches_seat SET covered = number > 0 WHERE match_id = %s", path.split("/")[2])
    rigging.change(path.split("/")[2], "touched_at = now()")

    async def are_covered():
        return all(each["covered"] for each in (await seats_of(host, path))[MIA:])

    await eventually(are_covered)
    await tablet.open(path + refresh.replace("&amp;", "&"))
    assert await are_covered()
    page = await tablet.open(f"{path}?plain")

    assert [each["covered"] for each in await seats_of(host, path)] == [False] * 3
    assert "A bot is playing for you" not in page.text.partition('class="page plain"')[2]


async def test_a_warning_for_someone_who_has_left_does_not_stop_the_others(tablet, shared_table, sanction):
    path, _host = await shared_table()
    await tablet.send((await tablet.open(path)).press(f"Only {tablet.names[tablet.tom]} leaves"))

    await sanction(tablet.tom, "warn")

    assert "A message for" not in (await tablet.open(path)).words
