"""Whoever has a private table's code can watch it, within a managed child's limits."""

from tests.support.client import new_name
from tests.support.devices import add_guest, current, tap_face
from tests.support.forms import PASSWORD
from tests.support.school import School, adopt, code_of


async def dealt_by(host, *others):
    table = await host.api("/matches", {"bots": ["easy"], "pace": "async"})
    for each in others:
        await each.api("/join", {"code": table["code"]})
    assert (await host.api(f"/matches/{table['id']}/start", {}))["status"] == "playing"
    return f"/matches/{table['id']}", {"code": table["code"]}


async def accounts(new_visitor, count):
    made = [await new_visitor() for _ in range(count)]
    for each in made:
        await each.sign_up(name := new_name())
        each.name = name
    return made


async def test_a_newcomer_watches_a_dealt_table_by_its_code_and_sees_no_hand(visitor, anyone):
    match, (host, _) = await anyone.table(2)
    page = await visitor.open(f"/join/{(await host.view(match))['code']}/")
    assert "dealt already" in page.text

    page = await visitor.send(page.press("Watch", name=new_name()))

    view = await visitor.api(f"/matches/{match}")
    assert page.path == f"/matches/{match}/"
    assert (view["you"], view["hand"], "code" in view) == (None, [], False)


async def test_someone_who_takes_a_seat_too_late_is_asked_before_they_watch(visitor, anyone):
    match, (host, _) = await anyone.table(2, start=False, seats=3)
    page = await visitor.open(f"/join/{(await host.view(match))['code']}/")
    await host.post(f"/matches/{match}/start")

    page = await visitor.send(page.press("Take a seat", name=new_name()))

    assert "dealt already" in page.text
    assert (await visitor.send(page.press("Watch", name=new_name()))).path == f"/matches/{match}/"


async def test_a_full_table_is_watched_until_its_code_is_renewed_but_not_by_someone_removed(anyone):
    match, (host, removed) = await anyone.table(2, start=False)
    code, watcher = {"code": (await host.view(match))["code"]}, await anyone.guest()
    await host.ask("DELETE", f"/matches/{match}/seats/1")
    await host.post(f"/matches/{match}/bots")

    assert (await removed.ask("POST", "/watch", code)).refusal == (403, "forbidden")
    await watcher.post("/watch", code)
    async with watcher.socket(match) as socket:
        await host.post(f"/matches/{match}/code")
        await socket.until("closed")
    assert (await watcher.ask("GET", f"/matches/{match}")).refusal == (404, "not_found")


async def test_a_block_ends_the_watching_and_the_code_does_not_undo_it(new_visitor):
    host, watcher = await accounts(new_visitor, 2)
    path, code = await dealt_by(host)
    assert await code_of(watcher, "/watch", code) is None

    await host.submit("/me/people/block/", name=watcher.name)

    assert await code_of(watcher, path) == "not_found"
    assert await code_of(watcher, "/watch", code) == "forbidden"
    assert host.name not in (await watcher.open(f"/join/{code['code']}/")).text


async def test_a_child_watches_only_their_groups_tables_and_no_outsider_does(new_visitor, visitor):
    school, (stranger,) = await School.founded(new_visitor, 2), await accounts(new_visitor, 1)
    player, child = await school.child(0), await school.child(1)
    (_, own), (_, strangers) = await dealt_by(player), await dealt_by(stranger)

    assert await code_of(child, "/watch", own) is None
    assert await code_of(child, "/watch", strangers) == "forbidden"
    assert await code_of(stranger, "/watch", own) == "forbidden"
    assert stranger.name not in (await child.open(f"/join/{strangers['code']}/")).text
    assert next(iter(school.passwords)) not in (await visitor.open(f"/join/{own['code']}/")).text
    await tap_face(child, await add_guest(child))
    assert await code_of(child, "/watch", strangers) == "forbidden"


async def test_a_guest_who_is_taken_into_a_group_stops_watching_strangers(new_visitor, visitor):
    school, (stranger,) = await School.founded(new_visitor, 1), await accounts(new_visitor, 1)
    path, code = await dealt_by(stranger)
    await add_guest(visitor)
    assert await code_of(visitor, "/watch", code) is None

    await adopt(school, visitor, new_name())

    assert await code_of(visitor, path) == "not_found"


async def test_watching_is_in_a_players_download_and_goes_with_their_account(new_visitor, rigging):
    host, watcher = await accounts(new_visitor, 2)
    path, code = await dealt_by(host)
    match = (await watcher.api("/watch", code))["id"]

    assert f'"watched_by_code":["{match}"]' in (await watcher.open("/me/data/")).text
    await watcher.submit("/me/delete/", password=PASSWORD)

    assert rigging.sql("SELECT watchers FROM matches_match WHERE id = %s", match) == [([],)]
    assert (await host.api(path))["status"] == "playing"


async def test_keeping_two_children_apart_ends_the_watching(new_visitor):
    school = await School.founded(new_visitor, 2)
    player, watcher = await school.child(0), await school.child(1)
    path, code = await dealt_by(player)
    assert await code_of(watcher, "/watch", code) is None

    await school.teacher.submit(
        f"{school.path}apart/", first=await current(player), second=await current(watcher)
    )

    assert await code_of(watcher, path) == "not_found"


async def test_no_stranger_watches_on_once_a_child_plays_as_the_guest(new_visitor, visitor):
    school, (stranger,) = await School.founded(new_visitor, 1), await accounts(new_visitor, 1)
    guest = await add_guest(visitor)
    path, code = await dealt_by(visitor)
    assert await code_of(stranger, "/watch", code) is None

    await visitor.log_in(*next(iter(school.passwords.items())))
    await tap_face(visitor, guest)

    assert (await code_of(visitor, path), await code_of(stranger, path)) == (None, "not_found")
