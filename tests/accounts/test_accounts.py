import json
import re
import socket
from contextlib import ExitStack

import pytest

from games import engine
from tests.support.client import Caller, eventually, new_name
from tests.support.devices import secret_on
from tests.support.forms import PASSWORD
from tests.support.school import code_of
from tests.support.server import Server


async def test_a_taken_name_has_a_one_tap_alternative(new_visitor, anyone):
    taken = (await anyone.guest()).name
    guest, account = await new_visitor(), await new_visitor()

    assert f'name="instead" value="{taken} 2"' in (await guest.submit("/", name=taken)).text
    await guest.submit("/", name=taken, instead=f"{taken} 2")
    assert f'name="instead" value="{taken} 3"' in (await account.sign_up(taken)).text
    await account.sign_up(taken, instead=f"{taken} 3")

    assert [(await each.api("/me"))["name"] for each in (guest, account)] == [f"{taken} 2", f"{taken} 3"]


async def test_look_alikes_of_players_and_staff_are_refused_with_the_reason(anyone):
    await anyone.guest("Coco Moco")

    for name, saying in [("Сосо Мосо", "looks too much like"), ("M0derator", "staff")]:
        assert saying in (await anyone.ask("POST", "/guests", {"name": name})).body["error"]["message"]


async def test_a_guest_stays_logged_in_and_moves_to_another_device_once(new_visitor):
    phone, tablet, thief = [await new_visitor() for _ in range(3)]
    match = await phone.play_now()
    [cookie] = [cookie for cookie in phone.http.cookie_jar if cookie.key == "sessionid"]
    assert int(cookie["max-age"]) >= 30 * 86_400
    link = re.search(r"/move/[\w-]{20,}/", (await phone.submit("/me/move/")).text)[0]

    await thief.open(link)
    await tablet.submit(link)

    assert (await tablet.api(f"/matches/{match}"))["you"] == 0
    assert ((await thief.submit(link)).status, await code_of(thief, "/me")) == (404, "unauthenticated")


async def test_a_recovery_code_is_shown_once_works_once_and_shuts_out_the_old_password(new_visitor, anyone):
    old, new, name = await new_visitor(), await new_visitor(), new_name()
    code = secret_on(await old.sign_up(name))
    token = Caller(anyone.http, anyone.url, secret_on(await old.submit("/me/tokens/", label="my bot")))
    assert code not in (await old.open("/me/recovery/")).text
    fields = {"name": name.upper(), "code": code.lower().replace("-", " "), "password": "green yak dances"}

    assert "do not go together" in (await new.submit("/accounts/recover/", **fields | {"code": "wrong"})).text
    assert secret_on(await new.submit("/accounts/recover/", **fields)) != code

    assert "do not go together" in (await new.submit("/accounts/recover/", **fields)).text
    assert (await code_of(old, "/me"), (await token.ask("GET", "/me")).status) == ("unauthenticated", 401)
    assert (await new.log_in(name, "green yak dances")).path == "/"


async def test_passwords_and_tokens_are_stored_hashed_and_a_revoked_token_closes_its_socket(
    visitor, anyone, rigging
):
    await visitor.sign_up()
    page = await visitor.submit("/me/tokens/", label="my bot")
    program = Caller(anyone.http, anyone.url, token := secret_on(page))
    query = "SELECT password, digest FROM accounts_player p JOIN accounts_token ON player_id = p.id WHERE p.id = %s"
    [(password, digest)] = rigging.sql(query, (await program.get("/me"))["id"])
    assert (password.startswith("argon2$argon2id$"), token in digest) == (True, False)

    async with program.socket((await program.post("/matches", {}))["id"]) as socket:
        await visitor.submit(
            "/me/tokens/revoke/", token=re.search(r'name="token" value="(\d+)"', page.text)[1]
        )

        assert await socket.until("closed") == {"type": "closed", "code": 4401}


async def test_devices_are_listed_and_logged_out_everywhere(new_visitor):
    ipad = await new_visitor(**{"User-Agent": "Mozilla/5.0 (iPad; CPU OS 16_0 like Mac OS X) Safari/604.1"})
    laptop, name = await new_visitor(), new_name()
    await ipad.sign_up(name)
    await laptop.log_in(name)

    assert "iPad, Safari" in (await laptop.open("/me/devices/")).text
    await laptop.submit("/me/devices/")

    assert [await code_of(each, "/me") for each in (ipad, laptop)] == ["unauthenticated"] * 2


async def test_changing_the_password_keeps_only_this_device(new_visitor):
    here, there, name = await new_visitor(), await new_visitor(), new_name()
    await here.sign_up(name)
    await there.log_in(name)

    await here.submit(
        "/accounts/password/change/",
        oldpassword=PASSWORD,
        password1="green yak dances",
        password2="green yak dances",
    )

    assert [await code_of(each, "/me") for each in (here, there)] == [None, "unauthenticated"]


async def test_settings_show_on_pages_and_at_the_table(visitor):
    match = await visitor.play_now()

    page = await visitor.submit("/me/", avatar="koala", language="hy", theme="dark", time_zone="Asia/Yerevan")

    assert re.search(r'lang="hy".*data-muted.*dark\.\w+\.css"', page.text, re.DOTALL)

    async def is_a_koala():
        return (await visitor.api(f"/matches/{match}"))["seats"][0]["avatar"] == "koala"

    await eventually(is_a_koala)


async def test_a_player_downloads_their_data_and_deletes_their_account(visitor, anyone, rigging):
    await visitor.sign_up(name := new_name())
    friend, matches = await anyone.guest(), []
    for hands in (["red", "green"], ["red blue", "green purple-super"]):
        made = await friend.post("/matches", {})
        await visitor.api("/join", {"code": made["code"]})
        await rigging.deal(made["id"], "red", hands[::-1] if matches else hands)
        await friend.view(made["id"], "?after=1")
        matches.append(made["id"])
    await friend.act(matches[0], 0, {"type": "play", "card": "red"})

    data = json.loads((await visitor.open("/me/data/")).text)
    assert (data["player"]["name"], [match["id"] for match in data["matches"]]) == (name, matches)
    assert "purple-super" not in json.dumps(data["matches"][1])
    assert (await visitor.submit("/me/delete/")).status == 200

    async def is_anonymous():
        record = await friend.get(f"/matches/{matches[0]}/record")
        return record["seats"][1]["player"] is None and record

    record = await eventually(is_anonymous)
    assert (record["seats"][1]["name"], engine.replay(record, record["moves"]).winner) == ("Former player", 0)
    assert (await friend.act(matches[1], 0, {"type": "draw"})).body["seats"][1]["name"] == "Former player"
    assert (await anyone.guest(name)).name == name


async def test_guests_who_never_played_are_cleared_away(anyone, rigging, server, tmp_path):
    idle, recent = await anyone.guest(), await anyone.guest()
    _, (played, _) = await anyone.table(2)
    rigging.sql(
        "UPDATE accounts_player SET date_joined = now() - interval '32 days' WHERE id = ANY(%s)",
        [idle.id, played.id],
    )

    async def is_gone():
        return (await idle.ask("GET", "/me")).status == 401

    with Server(tmp_path, **server.variables):
        await eventually(is_gone)

    assert [(await each.ask("GET", "/me")).status for each in (recent, played)] == [200, 200]


@pytest.fixture
async def closing(new_visitor, administrator):
    admin = await new_visitor()
    await admin.log_in(administrator)
    path = (await admin.open("/admin/accounts/sitesettings/")).path
    everything = dict.fromkeys(["new_matches_open", "signups_open", "guests_open", "lobby_open"], "on")
    yield lambda switch: admin.submit(path, **{name: "on" for name in everything if name != switch})
    await admin.submit(path, **everything)


async def test_the_operator_can_close_sign_ups_guests_or_the_lobby(closing, visitor, anyone):
    match, (host,) = await anyone.table(1, start=False, seats=3, visibility="public")

    await closing("signups_open")
    assert (await visitor.sign_up()).status == 403
    await closing("guests_open")
    assert (await anyone.ask("POST", "/guests", {"name": new_name()})).refusal == (403, "forbidden")
    assert (await visitor.submit("/", name=new_name())).status == 403
    await closing("lobby_open")
    assert (await host.ask("POST", "/matches", {"visibility": "public"})).refusal == (403, "forbidden")
    assert (await visitor.submit(f"/lobby/{match}/", name=new_name())).status == 404


async def test_readers_who_stall_on_a_download_hold_no_database_connection(
    visitor, new_visitor, server, rigging
):
    await visitor.sign_up()
    me = (await visitor.api("/me"))["id"]
    rigging.sql(  # Six megabytes, which is more than the kernel takes for a reader.
        "INSERT INTO notices_channel (player_id, login_id, kind, endpoint, language, keys)"
        " SELECT player_id, id, 'push', rpad(gen_random_uuid()::text, 2000, 'x'), 'en', '{}'"
        " FROM accounts_login, generate_series(1, 3000) WHERE player_id = %s",
        me,
    )
    request = f"GET /me/data/ HTTP/1.1\r\nHost: localhost\r\nCookie: {visitor.cookie_header}\r\n\r\n"

    with ExitStack() as stalled:
        for _ in range(13):  # One more than the pool has.
            line = stalled.enter_context(socket.socket())
            line.setsockopt(socket.SOL_SOCKET, socket.SO_RCVBUF, 2048)
            line.connect(("127.0.0.1", server.port))
            line.sendall(request.encode())
            assert line.recv(12) == b"HTTP/1.1 200"

        assert (await (await new_visitor()).open("/")).status == 200
    rigging.sql("DELETE FROM notices_channel WHERE player_id = %s", me)


async def test_the_headers_sign_up_link_still_leads_to_where_the_visitor_was_going(visitor):
    header = (await visitor.open("/groups/")).text.partition("<main")[0]

    assert 'href="/accounts/signup/?next=/groups/"' in header
