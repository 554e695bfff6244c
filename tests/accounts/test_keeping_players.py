"""Nothing but a deliberate deletion loses a guest, and a face's one tap gives only play."""

import re

import pytest

from tests.support.client import eventually, new_name
from tests.support.devices import add_guest, current, on_the_device, secret_on, tap_face
from tests.support.forms import PASSWORD, Visitor
from tests.support.inboxes import Mailbox
from tests.support.school import School, cards_on, code_of
from tests.support.server import Server

NEW_PASSWORD = "green yak dances"


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    """It sends mail, and has no owner."""
    with Mailbox() as mailbox:
        variables = {
            "DATABASE_URL": new_database("keeping"),
            "SWAPSITE_RATE_LIMITS": "off",
            "SWAPSITE_URL": "http://swap.example.org",
            "SWAPSITE_EMAIL_URL": f"smtp://127.0.0.1:{mailbox.port}",
        }
        with Server(tmp_path_factory.mktemp("site"), **variables) as server:
            server.mailbox = mailbox
            yield server


@pytest.fixture
def link_sent_to(server):
    async def find(address, path):
        async def link():
            found = (re.search(rf"{path}\S+", each.get_content()) for each in server.mailbox.to(address))
            return next(filter(None, found), None)

        return (await eventually(link))[0]

    return find


async def test_signing_up_beside_a_guest_asks_and_anyone_else_is_added_beside_her(visitor):
    match = await visitor.play_now(name := new_name())
    mia = await current(visitor)

    question = await visitor.open("/groups/")
    form = await visitor.follow(question, "No, I am someone else")
    code = await visitor.send(form.press("Sign up", username=new_name(), password1=PASSWORD))

    assert f"Are you {name}?" in question.words
    assert (await visitor.send(code.press("I have written it down"))).path == "/groups/"
    assert await on_the_device(visitor) == [mia, await current(visitor)]
    assert await code_of(visitor, f"/matches/{match}") == "not_found"
    assert (await visitor.api(f"/matches/{match}?as={mia}"))["you"] == 0


async def test_a_guest_who_is_not_the_current_player_can_sign_up_too(visitor):
    await visitor.sign_up()
    dad, mia = await current(visitor), await add_guest(visitor)

    await visitor.sign_up_as_guest()

    assert (await current(visitor), await on_the_device(visitor)) == (mia, [dad, mia])
    assert "Are you" not in (await visitor.open("/accounts/signup/")).text


async def test_a_guest_of_another_device_cannot_be_signed_up(visitor, new_visitor):
    mia = await add_guest(await new_visitor())

    await visitor.submit(f"/accounts/signup/?guest={mia}", username=new_name(), password1=PASSWORD)

    assert await current(visitor) not in (None, mia)


async def test_the_set_up_link_always_makes_a_new_account_which_cannot_leave_the_site_ownerless(
    visitor, server
):
    mia, link = await add_guest(visitor), re.search(r"/setup/\S+", server.output)[0]

    await visitor.submit(f"{link}?guest={mia}", username="Mum", password1=PASSWORD, audience="public")

    assert await on_the_device(visitor) == [mia, await current(visitor)]
    assert "only owner" in (await visitor.submit("/me/delete/")).text
    assert (await visitor.api("/me"))["name"] == "Mum"


async def test_a_parents_links_keep_the_guest_and_a_reset_gives_a_new_recovery_code(
    visitor, new_visitor, link_sent_to
):
    name, address = new_name(), "mum@example.org"
    old_code = secret_on(await (await new_visitor()).sign_up(name, email=address))
    edie = await add_guest(visitor)

    confirming = await visitor.open(await link_sent_to(address, "/accounts/confirm-email/"))
    await visitor.send(confirming.press("Yes, it is mine"))
    await tap_face(visitor, edie)
    await visitor.submit("/accounts/password/reset/", email=address)
    form = await visitor.open(await link_sent_to(address, "/accounts/password/reset/key/"))
    done = await visitor.send(form.press("Save", password1=NEW_PASSWORD, password2=NEW_PASSWORD))

    assert await on_the_device(visitor) == [edie]
    assert "The old recovery code is used up" in done.text
    codes = [
        (await visitor.submit("/accounts/recover/", name=name, code=code, password=PASSWORD)).path
        for code in (old_code, secret_on(done))
    ]
    assert codes == ["/accounts/recover/", "/me/recovery/"]


@pytest.mark.parametrize("how", ["/who/take-off/", "/accounts/logout/", "/me/devices/"])
async def test_a_guest_can_be_brought_back_on_that_device_for_30_days(visitor, new_visitor, rigging, how):
    mia, elsewhere = await add_guest(visitor), await new_visitor()
    await add_guest(elsewhere)

    async def is_back_after(days):
        await visitor.submit(how, player=mia)
        assert await on_the_device(visitor) == []
        assert (await elsewhere.submit("/who/bring-back/", player=mia)).status == 403
        aging = "UPDATE accounts_login SET logged_out_at = now() - %s * interval '1 day' WHERE player_id = %s"
        rigging.sql(aging, days, mia)
        is_offered = "/who/bring-back/" in (await visitor.open("/")).text
        await visitor.submit("/who/bring-back/", player=mia)
        return is_offered, await current(visitor) == mia

    assert [await is_back_after(days) for days in (29, 31)] == [(True, True), (False, False)]


async def test_an_account_that_logged_out_cannot_be_brought_back(visitor):
    await visitor.sign_up()
    me = await current(visitor)
    await visitor.submit("/accounts/logout/")

    assert (await visitor.submit("/who/bring-back/", player=me)).status == 403


async def test_a_guest_outlasts_their_session_and_a_device_in_use_is_renewed(visitor, rigging):
    mia = await add_guest(visitor)
    rigging.sql("UPDATE accounts_device SET used_at = '2020-01-01' WHERE key = %s", visitor.cookies["device"])
    assert "device=" in (await visitor.open("/rules/")).headers["Set-Cookie"]

    rigging.sql(
        "UPDATE accounts_session SET expire_date = now() WHERE session_key = %s", visitor.cookies["sessionid"]
    )

    assert (await current(visitor), await on_the_device(visitor)) == (None, [mia])
    await tap_face(visitor, mia)
    assert await current(visitor) == mia


async def test_a_switch_whose_answer_is_lost_logs_nobody_out(visitor):
    _first, second = await add_guest(visitor), await add_guest(visitor)

    await visitor.send_unanswered(("/who/switch/", visitor.hidden_fields() | {"player": second}))

    assert await current(visitor) == second


async def test_a_device_key_that_the_site_never_gave_out_is_not_used(server):
    async with Visitor(server.url) as planted:
        planted.http.cookie_jar.update_cookies({"device": "a" * 32})
        await add_guest(planted)
    async with Visitor(server.url, Cookie=f"device={'a' * 32}") as planter:
        assert await on_the_device(planter) == []


GUARDED = ["/me/data/", "/me/tokens/", "/me/delete/", "/me/devices/", "/accounts/email/"]


@pytest.mark.parametrize("since", ["a switch of player", "five minutes"])
async def test_an_accounts_private_pages_ask_for_its_password(visitor, rigging, since):
    await visitor.sign_up()
    mum, tom = await current(visitor), await add_guest(visitor)
    assert [(await visitor.open(path)).path for path in GUARDED] == GUARDED
    if since == "five minutes":
        aging = "UPDATE accounts_login SET password_given_at = now() - interval '301 s' WHERE player_id = %s"
        rigging.sql(aging, mum)
    else:
        await tap_face(visitor, tom)
        await tap_face(visitor, mum)

    pages = [await visitor.open(path) for path in GUARDED]
    pages += [
        await visitor.submit(path, label="Mine", email="t@example.org", action_add="") for path in GUARDED[1:]
    ]

    assert {page.path for page in pages} == {"/accounts/reauthenticate/"}
    assert rigging.sql("SELECT count(*) FROM accounts_token WHERE player_id = %s", mum) == [(0,)]
    assert "Incorrect password" in (await visitor.send(pages[0].press("Carry on", password="guess"))).text
    ready = await visitor.send(pages[0].press("Carry on", password=PASSWORD))
    assert "attachment" in (await visitor.follow(ready, "Download my data")).headers["Content-Disposition"]
    assert [(await visitor.open(path)).path for path in GUARDED] == GUARDED


async def test_a_tap_on_an_adults_face_gives_no_power_over_groups_and_no_export(visitor):
    await visitor.sign_up()
    gran, tom = await current(visitor), await add_guest(visitor)
    await tap_face(visitor, tom)
    assert await code_of(visitor, f"/export?as={gran}") == "forbidden"
    await tap_face(visitor, gran)

    pages = [await visitor.submit("/groups/", name="Ours"), await visitor.open("/matches/?download=csv")]

    assert {page.path for page in pages} == {"/accounts/reauthenticate/"}
    ready = await visitor.send(pages[1].press("Carry on", password=PASSWORD))
    assert "matches.csv" in (await visitor.follow(ready, "Download my data")).headers["Content-Disposition"]


async def test_a_teacher_who_has_stayed_logged_in_gives_the_password_for_a_childs_data(new_visitor, rigging):
    school = await School.founded(new_visitor, 1)
    child = await school.child()
    path = f"{school.path}children/{await current(child)}/"
    rigging.sql(
        "UPDATE accounts_login SET password_given_at = NULL WHERE player_id = %s",
        await current(school.teacher),
    )

    pages = [await school.teacher.open(f"{path}data/"), await school.teacher.submit(f"{path}delete/")]

    assert {page.path for page in pages} == {"/accounts/reauthenticate/"}
    assert await current(child)


async def test_a_new_recovery_code_is_never_the_current_childs_to_read(visitor, new_visitor):
    code = secret_on(await (await new_visitor()).sign_up(name := new_name()))
    tom = await add_guest(visitor)

    shown = await visitor.submit("/accounts/recover/", name=name, code=code, password=NEW_PASSWORD)
    assert await current(visitor) is None
    await visitor.log_in(name, NEW_PASSWORD)
    await tap_face(visitor, tom)

    assert secret_on(shown) not in (await visitor.open(shown.address)).text


@pytest.mark.parametrize("ending", ["they say that they have it", "the player changes"])
@pytest.mark.parametrize("kind", ["code", "token", "card", "link"])
async def test_a_new_secret_is_gone_when(new_visitor, kind, ending):
    school = await School.founded(new_visitor, 1)
    tablet, guest = school.teacher, await add_guest(school.teacher)
    other = await add_guest(tablet)
    if kind == "link":
        await tap_face(tablet, guest)
    reader = await current(tablet)
    path = {
        "code": "/me/recovery/",
        "token": "/me/tokens/",
        "card": f"{school.path}cards/",
        "link": "/me/move/",
    }
    page = await tablet.submit(path[kind], password=PASSWORD, label="Mine")
    secret = re.search(r'(?:class="secret"[^>]*>|class="password">|/move/(?=[\w-]{20}))([\w-]+)', page.text)[
        1
    ]
    assert secret in (await tablet.open(page.address)).text

    if ending == "the player changes":
        await tap_face(tablet, other)
        assert secret not in (await tablet.open(page.address)).text
        await (
            tap_face(tablet, guest) if kind == "link" else tablet.submit(f"/who/{reader}/", password=PASSWORD)
        )
    else:
        await tablet.send(page.press("Done" if kind == "card" else "I have"))

    assert await current(tablet) == reader
    assert secret not in (await tablet.open(page.address)).text


@pytest.mark.parametrize("logs_out", ["elsewhere", "at the tablet"])
async def test_the_end_of_a_lesson_logs_out_every_child_who_took_part(new_visitor, logs_out):
    school = await School.founded(new_visitor, 2)
    first, second = sorted(school.passwords, key=str.lower)
    at_home, absent = await new_visitor(), await new_visitor()
    await at_home.log_in(first, school.passwords[first])
    await absent.log_in(second, school.passwords[second])
    await school.begin_lesson()
    tablet = await school.pupil()

    if logs_out == "elsewhere":
        laptop = await new_visitor()
        await laptop.log_in(first, school.passwords[first])
        await laptop.submit("/accounts/logout/")
        assert (await tablet.open("/lesson/")).path == "/lesson/"
    else:
        await tablet.submit("/accounts/logout/")
    await school.lesson("end")

    assert [len(await on_the_device(each)) for each in (tablet, at_home, absent)] == [0, 0, 1]


async def test_a_new_login_card_takes_the_child_off_every_device(new_visitor):
    school = await School.founded(new_visitor, 1)
    tablet = await school.child()
    child, guest = await current(tablet), await add_guest(tablet)
    await tap_face(tablet, guest)

    assert cards_on(await school.teacher.submit(f"{school.path}children/{child}/card/"))

    assert await on_the_device(tablet) == [guest]
