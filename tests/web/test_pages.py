import re

import pytest

from tests.support.client import new_name


@pytest.mark.parametrize("path", ["/", "/rules/", "/new/", "/join/", "/accounts/signup/", "/accounts/login/"])
async def test_a_public_page_loads_with_its_files_and_allows_no_inline_script(visitor, path):
    page = await visitor.open(path)

    assert (page.status, page.path) == (200, path)
    assert "default-src 'self'" in page.headers["Content-Security-Policy"]
    files = re.findall(r'"(/static/[^"]+)"', page.text)
    assert {(await visitor.open(file)).status for file in files} == {200}


async def test_play_now_is_one_click_from_the_suggested_name(visitor):
    suggested = re.search(r'name="name" value="([^"]+)"', (await visitor.open("/")).text)[1]

    view = await visitor.api(f"/matches/{await visitor.play_now(suggested)}")

    assert (view["status"], view["seats"][0]["name"]) == ("playing", suggested)
    assert [seat["bot"] for seat in view["seats"]] == [None, "easy", "easy", "easy"]


async def test_a_taken_name_is_explained_and_makes_no_match(visitor, anyone):
    page = await visitor.submit("/", name=(await anyone.guest()).name.upper())

    assert (page.path, "has that name already" in page.text) == ("/", True)


async def test_a_guest_who_signs_up_keeps_their_name_and_matches(new_visitor):
    phone, tablet, name = await new_visitor(), await new_visitor(), new_name()
    match = await phone.play_now(name)

    await phone.sign_up_as_guest()
    await tablet.log_in(f" {name.upper()} ")

    assert match in (await tablet.open("/matches/")).text
    assert (await phone.api(f"/matches/{match}"))["you"] == 0


async def test_signing_up_while_logged_in_does_not_touch_that_account(visitor):
    await visitor.sign_up(first := new_name())
    first_id = (await visitor.api("/me"))["id"]

    await visitor.sign_up()

    assert (await visitor.api("/me"))["id"] != first_id
    await visitor.log_in(first)
    assert (await visitor.api("/me"))["id"] == first_id


@pytest.mark.parametrize(
    ("fields", "saying"),
    [
        ({"username": "<i>"}, "only letters"),
        ({"password1": "short"}, "too short"),
        ({"email": "not an address"}, "valid email"),
    ],
)
async def test_a_bad_sign_up_says_why(visitor, fields, saying):
    page = await visitor.sign_up(**fields)

    assert (page.path, saying in page.text) == ("/accounts/signup/", True)


async def test_a_wrong_password_and_a_guests_name_do_not_log_in(visitor, anyone):
    assert "do not go together" in (await visitor.log_in((await anyone.guest()).name)).text
    assert (await visitor.api("/me"))["error"]["code"] == "unauthenticated"


async def test_the_cookie_needs_the_csrf_header_to_change_anything(visitor):
    await visitor.sign_up()

    assert (await visitor.open("/api/v1/matches", "POST", json={})).status == 403
    assert "code" in await visitor.api("/matches", {})


async def test_a_wrong_code_is_shown_back_as_text(visitor):
    page = await visitor.open("/join/", params={"code": '"><script>alert(1)'})

    assert (page.status, "No table has that code" in page.text, '"><script>alert(1)' in page.text) == (
        404,
        True,
        False,
    )


async def test_a_private_match_has_no_page_for_strangers(visitor, anyone):
    match, _ = await anyone.table(2)
    assert (await visitor.open(f"/matches/{match}/")).path == "/accounts/login/"

    await visitor.sign_up()

    assert (await visitor.open(f"/matches/{match}/")).status == 404


async def test_the_waiting_room_says_that_only_this_computer_can_join_and_tells_the_owner_how(
    new_visitor, administrator
):
    guest, owner = await new_visitor(), await new_visitor()
    await owner.log_in(administrator)

    for visitor in (guest, owner):
        page = await visitor.submit("/new/", name=new_name())

        assert "Only this computer can join" in page.text
        assert ("/owner/#wifi" in page.text) == (visitor is owner)


async def test_healthz(visitor):
    assert (await visitor.open("/healthz")).status == 200


async def test_a_missing_static_file_costs_no_page(visitor):
    found, missing = [await visitor.open(f"/static/{name}") for name in ("icon.svg", "js/gone.js")]

    assert (found.status, missing.status, missing.text) == (200, 404, "There is no such file.\n")
    assert found.headers["X-Content-Type-Options"] == missing.headers["X-Content-Type-Options"] == "nosniff"
