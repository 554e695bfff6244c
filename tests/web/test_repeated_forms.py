"""A form is sent again: at once, after its answer was lost, or after its answer came."""

import asyncio
import re
from contextlib import contextmanager

import pytest

from tests.support.client import new_name
from tests.support.forms import PASSWORD
from tests.support.school import School, cards_on
from tests.support.server import ROOT

# Stopping emails and logging out end the same way however often they are done. The admin's lists have no buttons.
TEMPLATES_WITH_NO_KEY = {"notices/unsubscribe.html"}
FORMS_WITH_NO_KEY = {"logout-form", "changelist-form"}


async def after_a_lost_answer(visitor, pressed):
    await visitor.send_unanswered(pressed)
    return await visitor.send(pressed)


async def after_its_answer(visitor, pressed):
    await visitor.send(pressed)
    return await visitor.send(pressed)


async def at_the_same_moment(visitor, pressed):
    *_, answer = await asyncio.gather(
        *(visitor.send_unanswered(pressed) for _ in range(3)), visitor.send(pressed)
    )
    return answer


@pytest.fixture(params=[after_a_lost_answer, after_its_answer, at_the_same_moment])
def send_again(request):
    return request.param


def secret_on(page):
    found = re.search(r'class="secret"[^>]*>([^<]+)|id="link" readonly value="([^"]+)', page.text)
    return found and (found[1] or found[2])


def test_every_posted_form_in_a_template_has_a_key():
    forms = [
        (str(path.relative_to(ROOT / "templates")), form)
        for path in (ROOT / "templates").rglob("*.html")
        for form in re.findall(
            r"<form\b[^>]*method=.?post.*?</form>", path.read_text(), re.DOTALL | re.IGNORECASE
        )
    ]

    assert len(forms) > 50
    assert {name for name, form in forms if "{% form_key %}" not in form} == TEMPLATES_WITH_NO_KEY


async def test_the_forms_that_libraries_draw_have_a_key_too(visitor, administrator):
    await visitor.log_in(administrator)
    me = f"/admin/accounts/player/{(await visitor.api('/me'))['id']}/"
    paths = [f"{me}change/", f"{me}password/", "/admin/accounts/player/add/", "/admin/accounts/sitesettings/"]

    for path in [*paths, "/accounts/2fa/totp/activate/", "/accounts/2fa/recovery-codes/generate/"]:
        forms = [form for form in (await visitor.open(path)).forms if form.id not in FORMS_WITH_NO_KEY]
        assert forms, path
        assert all("form_key" in dict(form.fields) for form in forms), path


@pytest.mark.parametrize(("path", "button"), [("/", "Easy"), ("/new/", "Open the table")])
async def test_a_newcomer_is_logged_in_with_one_match(visitor, send_again, path, button):
    name = new_name()

    page = await send_again(visitor, (await visitor.open(path)).press(button, name=name))

    assert (await visitor.api("/me"))["name"] == name
    assert [f"/matches/{match['id']}/" for match in (await visitor.api("/matches"))["items"]] == [page.path]


async def test_a_guest_who_signs_up_or_logs_in_ends_up_logged_in(visitor, new_visitor, send_again):
    name, other = new_name(), await new_visitor()
    await visitor.play_now(name)
    await other.play_now()

    page = await send_again(
        visitor, (await visitor.sign_up_form_of_guest()).press("Sign up", password1=PASSWORD)
    )
    form = await other.open("/accounts/login/")
    await send_again(other, form.press("Log in", login=name, password=PASSWORD))

    assert secret_on(page)
    assert (await visitor.api("/me"))["name"] == (await other.api("/me"))["name"] == name


async def test_one_group_and_one_ban(visitor, new_visitor, administrator, rigging, send_again):
    admin = await new_visitor()
    await admin.log_in(administrator)
    await visitor.sign_up()
    me = (await visitor.api("/me"))["id"]

    await send_again(visitor, (await visitor.open("/groups/")).press("Make a group", name="Our family"))
    await send_again(
        admin, (await admin.open(f"/admin/accounts/player/{me}/change/")).press("Ban", reason="unkind")
    )

    assert rigging.sql("SELECT count(*) FROM groups_membership WHERE player_id = %s", me) == [(1,)]
    assert rigging.sql("SELECT kind FROM moderation_sanction WHERE player_id = %s", me) == [("ban",)]


async def test_new_cards_are_the_ones_that_work(new_visitor, send_again):
    school = await School.founded(new_visitor, 2)

    page = await send_again(
        school.teacher, (await school.teacher.open(f"{school.path}settings/")).press("Make new cards")
    )

    assert cards_on(page).keys() == school.passwords.keys()
    assert cards_on(await school.teacher.open(page.address)) == cards_on(page)
    for card in cards_on(page).items():
        assert (await (await new_visitor()).log_in(*card)).path == "/"


async def test_a_card_is_shown_only_until_it_is_replaced(new_visitor):
    school = await School.founded(new_visitor, 2)
    everyones = await school.teacher.send(
        (await school.teacher.open(f"{school.path}settings/")).press("Make new cards")
    )
    childs_page = re.search(rf"{school.path}children/\d+/", (await school.teacher.open(school.path)).text)[0]

    one = await school.teacher.send((await school.teacher.open(childs_page)).press("Make a new card"))

    [name] = cards_on(one)
    assert cards_on(await school.teacher.open(one.address)) == cards_on(one)
    assert cards_on(await school.teacher.open(everyones.address)).keys() == school.passwords.keys() - {name}


@pytest.mark.parametrize(
    ("path", "button", "typed"),
    [
        ("/me/recovery/", "Get a new code", {"password": PASSWORD}),
        ("/me/tokens/", "Make a token", {"label": "My bot"}),
        ("/me/move/", "Make a link", {}),
    ],
)
async def test_a_secret_is_shown_again_for_ten_minutes_to_that_login_alone(
    visitor, new_visitor, rigging, path, button, typed
):
    name, other = new_name(), await new_visitor()
    if typed:
        await visitor.sign_up(name)
        await other.log_in(name)
    else:
        await visitor.play_now()
        await other.play_now()

    page = await after_a_lost_answer(visitor, (await visitor.open(path)).press(button, **typed))

    secret = secret_on(page)
    assert secret
    assert secret_on(await visitor.send(page.press("Հայերեն"))) == secret
    assert [secret_on(await visitor.open(path)), secret_on(await other.open(page.address))] == [None, None]
    assert not any(
        secret.encode() in row for (row,) in rigging.sql("SELECT content FROM accounts_shownsecret")
    )
    rigging.sql("UPDATE accounts_shownsecret SET expires_at = expires_at - interval '10 minutes'")
    assert secret_on(await visitor.open(page.address)) is None


async def test_another_browser_gets_nothing_from_a_copy_of_the_form(visitor, new_visitor):
    other = await new_visitor()
    await other.open("/")
    pressed = (await visitor.open("/")).press("Easy", name=new_name())
    await visitor.send(pressed)

    assert (await other.send(pressed)).status == 403
    assert "sessionid" not in other.cookies


async def test_a_form_that_was_refused_can_be_mended_and_sent_again(visitor, anyone):
    taken, page, name = await anyone.guest(), await visitor.open("/"), new_name()

    refused = await visitor.send(page.press("Easy", name=taken.name))
    await visitor.send(page.press("Easy", name=name))

    assert "Someone has that name already" in refused.text
    assert (await visitor.api("/me"))["name"] == name


async def test_a_seat_is_removed_by_who_sits_there(visitor, anyone):
    await visitor.sign_up()
    match = await visitor.api("/matches", {"seats": 5})
    players = [await anyone.guest() for _ in range(3)]
    for player in players:
        await player.post("/join", {"code": match["code"]})
    pressed = (await visitor.open(f"/matches/{match['id']}/")).press(f"Remove {players[1].name}")

    await players[0].post(f"/matches/{match['id']}/leave")
    await visitor.send(pressed)

    assert [seat["player"] for seat in (await players[2].view(match["id"]))["seats"][1:]] == [players[2].id]


@pytest.fixture
def failing_to_store_an_outcome(rigging):
    """As if the database went away at the very end of the request."""

    @contextmanager
    def failing():
        rigging.sql(
            "CREATE OR REPLACE FUNCTION fail() RETURNS trigger LANGUAGE plpgsql AS $$BEGIN RAISE disk_full; END$$"
        )
        rigging.sql(
            "CREATE TRIGGER fail BEFORE INSERT OR UPDATE ON accounts_sentform"
            " FOR EACH ROW WHEN (NEW.outcome IS NOT NULL) EXECUTE FUNCTION fail()"
        )
        try:
            yield
        finally:
            rigging.sql("DROP TRIGGER fail ON accounts_sentform")

    async def send(visitor, pressed):
        with failing():
            assert (await visitor.send(pressed)).status == 503
        return await visitor.send(pressed)

    return send


async def test_a_form_that_failed_halfway_still_acts_once(visitor, rigging, failing_to_store_an_outcome):
    send, name = failing_to_store_an_outcome, new_name()

    room = await send(visitor, (await visitor.open("/new/")).press("Open the table", name=name))
    await send(visitor, room.press("Easy"))
    await send(visitor, (await visitor.sign_up_form_of_guest()).press("Sign up", password1=PASSWORD))
    await send(visitor, (await visitor.open("/groups/")).press("Make a group", name="Our family"))

    [match] = (await visitor.api("/matches"))["items"]
    assert (len(match["players"]), match["players"][0]) == (2, name)
    assert (await visitor.open("/groups/")).text.count("Our family") == 1


async def test_the_language_switch_on_a_refused_button_leads_to_a_page(visitor):
    await visitor.play_now()
    refused = await visitor.submit("/matches/nothingthere/bot/", level="easy")

    assert (await visitor.send(refused.press("Հայերեն"))).status == 200
    by_address = await visitor.open("/matches/nothingthere/bot/")
    assert (by_address.status, "<h1>" in by_address.text) == (405, True)


async def test_a_deal_that_failed_at_the_end_is_not_dealt_twice(
    new_visitor, rigging, failing_to_store_an_outcome
):
    school = await School.founded(new_visitor, 1)
    await school.begin_lesson()
    await school.pupil()

    board = await school.teacher.open(f"{school.path}lesson/")
    await failing_to_store_an_outcome(school.teacher, board.press("Deal the cards"))

    assert rigging.sql("SELECT status FROM matches_match WHERE group_id = %s", school.id) == [("playing",)]


async def test_a_newcomer_whose_answer_was_lost_can_reload_and_type_their_name_again(visitor, new_visitor):
    name, other = new_name(), await new_visitor()
    await visitor.send_unanswered((await visitor.open("/")).press("Easy", name=name))

    refused = await other.send((await other.open("/")).press("Easy", name=name))
    await visitor.send((await visitor.open("/")).press("Easy", name=name))

    assert "Someone has that name already" in refused.text
    assert (await visitor.api("/me"))["name"] == name


async def test_a_child_whose_answer_was_lost_still_finds_their_name_and_a_wrong_one_is_freed(
    visitor, new_visitor
):
    school, other = await School.founded(new_visitor, 2), await new_visitor()
    await school.begin_lesson()
    (wrong, right), path = school.passwords, f"/class/{school.code}/"
    names = await visitor.open(path)
    for name in (wrong, right):
        await visitor.send_unanswered(names.press(name))

    page = await visitor.send((await visitor.open(path)).press(right))

    assert f"Hello, {right}!" in page.text
    assert [name in (await other.open(path)).text for name in (wrong, right)] == [True, False]
