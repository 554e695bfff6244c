import re

import pytest

from tests.support.client import new_name
from tests.support.forms import PASSWORD


@pytest.fixture
async def admin(visitor, administrator):
    await visitor.log_in(administrator)
    return visitor


async def test_the_admin_logs_in_through_allauth(visitor):
    assert (await visitor.open("/admin/")).path == "/accounts/login/"
    await visitor.sign_up()
    assert (await visitor.open("/admin/")).status == 403


async def test_moves_are_hidden_until_the_match_ends_and_can_never_be_edited(admin, rigging):
    match, (host, friend) = await rigging.table("red", ["blue", "red"], draw="purple-super")
    await host.act(match, 0, {"type": "draw"})
    path = f"/admin/matches/match/{match}/change/"

    running = await admin.open(path)
    assert (running.status, friend.name in running.text, "card: purple-super" in running.text) == (
        200,
        True,
        False,
    )
    assert (await admin.api(f"/matches/{match}?after=0"))["moves"] == [{"seat": 0, "type": "draw"}]

    await friend.act(match, 1, {"type": "play", "card": "red"})
    assert "card: purple-super" in (await admin.open(path)).text
    assert (await admin.submit(path, status="waiting")).status == 403
    assert match in (await admin.open("/admin/matches/match/", params={"q": host.name})).text


async def test_an_administrator_adds_and_finds_players(admin, new_visitor):
    name, add = new_name(), "/admin/accounts/player/add/"

    await admin.submit(add, name=name, password1=PASSWORD, password2=PASSWORD)

    assert "has that name already" in (await admin.submit(add, name=name.upper())).text
    assert name in (await admin.open("/admin/accounts/player/", params={"q": name})).text
    assert (await (await new_visitor()).log_in(name)).path == "/"


async def test_an_administrator_sets_a_password_and_every_list_opens(admin, new_visitor, anyone):
    player = await new_visitor()
    await player.sign_up(name := new_name())
    path = f"/admin/accounts/player/{(await player.api('/me'))['id']}/password/"
    await anyone.table(2)

    await admin.send(
        (await admin.open(path)).press("Save", password1="another otter", password2="another otter")
    )

    assert (await (await new_visitor()).log_in(name, "another otter")).path == "/"
    for tab in re.findall(r'class="button" href="(/admin/[^"]*)"', (await admin.open("/admin/")).text):
        page = await admin.open(tab)
        links = re.findall(r'href="(\?[^"]+|/admin/[^"]+/change/)"', page.text)[:5]
        for link in links:
            opened = await admin.open(page.path + link if link.startswith("?") else link)
            assert (opened.status, "?e=1" in opened.address) == (200, False), link
        assert not re.search(r"\b(objects?|fields?|Django)\b", re.sub("<[^>]+>", "", page.text)), tab
