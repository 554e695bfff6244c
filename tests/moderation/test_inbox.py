"""Nothing waits unseen, nobody decides their own case, and everyone hears the outcome."""

import re

import pytest
from allauth.mfa.models import Authenticator

from games.accounts import viewers
from games.accounts.models import Player
from games.moderation import inbox
from tests.support.client import eventually, new_name
from tests.support.devices import current
from tests.support.forms import PASSWORD
from tests.support.school import School, ids_of
from tests.support.server import Server


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    """Its own, since who else is staff matters here."""
    variables = {"DATABASE_URL": new_database("inbox"), "SWAPSITE_RATE_LIMITS": "off"}
    with Server(tmp_path_factory.mktemp("inbox"), **variables) as server:
        yield server


@pytest.fixture
async def owner(new_visitor, administrator, rigging):
    """The only staff, with an empty inbox."""
    rigging.sql("UPDATE accounts_player SET is_staff = false WHERE NOT is_superuser")
    rigging.sql("UPDATE moderation_report SET resolved_at = now() WHERE resolved_at IS NULL")
    rigging.sql("UPDATE moderation_sanction SET appeal_is_open = false")
    made = await new_visitor()
    await made.log_in(administrator)
    return made


@pytest.fixture
async def player(new_visitor):
    made = await new_visitor()
    await made.sign_up()
    made.id, made.name = await current(made), (await made.api("/me"))["name"]
    return made


@pytest.fixture
async def moderator(new_visitor, owner):
    made = await new_visitor()
    await made.sign_up()
    await owner.submit(f"/admin/accounts/player/{await current(made)}/appoint/")
    return made


async def waiting_for(adult):
    found = re.search(r"(\d+) things? waits? in your inbox", (await adult.open("/?back")).text)
    return int(found[1]) if found else 0


def sanction(staff, player, kind, **asked):
    return staff.submit(
        f"/admin/accounts/player/{player}/sanction/", **{"kind": kind, "reason": "unkind", **asked}
    )


async def appeal(player):
    number = re.search(r'name="sanction" value="(\d+)"', (await player.open("/standing/")).text)[1]
    await player.submit("/standing/", sanction=number, text="It was not me")
    return number


async def log_of(owner, word, **options):
    return (await owner.open("/admin/moderation/logentry/", params={"q": word}, **options)).words


async def test_all_is_well_only_while_the_inbox_is_empty(owner, player, anyone):
    assert "All is well" in (await owner.open("/owner/")).text
    await (await anyone.guest()).post("/reports", {"player": player.id, "reason": "name"})
    await sanction(owner, player.id, "warn")
    await appeal(player)

    assert await waiting_for(owner) == 2
    assert "All is well" not in (await owner.open("/owner/")).text


async def test_a_moderator_cannot_decide_their_own_report(owner, moderator, player):
    report = (await moderator.api("/reports", {"player": player.id, "reason": "name"}))["id"]

    refused = await moderator.submit(f"/admin/moderation/report/{report}/resolve/", kind="ban")

    assert "someone else must decide" in refused.text
    assert (await waiting_for(moderator), await waiting_for(owner)) == (0, 1)
    assert (await player.open("/")).status == 200


async def test_with_nobody_else_the_owner_decides_and_the_log_says_so(owner, player):
    report = (await owner.api("/reports", {"player": player.id, "reason": "name"}))["id"]
    await player.api("/reports", {"player": await current(owner), "reason": "unkind"})
    await owner.submit(f"/admin/moderation/report/{report}/resolve/", kind="dismiss")
    await owner.send((await owner.open("/")).press("I understand"))

    about_herself = await owner.open("/inbox/")
    await owner.send(about_herself.press("Nothing to do"))

    assert player.name not in about_herself.words
    assert "nobody else to decide it" in await log_of(owner, player.name)
    assert await waiting_for(owner) == 0
    assert "found nothing to do" in (await player.open("/")).text


async def test_a_teacher_sees_an_appeal_against_her_warning_and_can_only_take_it_back(owner, new_visitor):
    school = await School.founded(new_visitor, 1)
    child = await school.child()
    await school.teacher.submit(
        f"{school.path}children/{await current(child)}/sanction/", kind="warn", reason="unkind"
    )
    number = await appeal(child)
    assert (await waiting_for(school.teacher), await waiting_for(owner)) == (1, 1)

    assert (await school.teacher.submit("/inbox/appeals/turn-down/", sanction=number)).status == 403
    await school.teacher.send((await school.teacher.open("/inbox/")).press("Lift it"))

    told = (await child.open("/")).text
    assert all(
        each in told for each in ("Warning ·", "has taken this decision back", "you can play as usual")
    )
    assert (await waiting_for(school.teacher), await waiting_for(owner)) == (0, 0)


async def test_a_classs_adults_hear_of_what_staff_do_to_a_child_whose_card_still_works(owner, new_visitor):
    school = await School.founded(new_visitor, 1)
    child = await school.child()

    await sanction(owner, await current(child), "rename", note="For staff and the child")
    await child.send((await child.open("/")).press("I understand", name=new_name()))

    news = await school.teacher.open("/inbox/")
    assert "Gave a new name to" in news.text
    assert await current(await school.child()) == await current(child)
    await school.teacher.send(news.press("I have read this"))
    assert await waiting_for(school.teacher) == 0


async def test_a_lifted_warning_does_not_read_as_the_end_of_a_ban(owner, player):
    await sanction(owner, player.id, "warn")
    warning = await appeal(player)
    await sanction(owner, player.id, "ban")

    await owner.submit(f"/admin/moderation/sanction/{warning}/lift/", note="Fair enough")

    told = (await player.open("/")).text
    assert re.search(r"Warning · .*taken this decision back.*Right now, you cannot play", told, re.DOTALL)


async def test_a_lifted_ban_and_an_ended_suspension_are_told_as_over(owner, player, rigging, server):
    await sanction(owner, player.id, "ban")
    server.command("unban", player.name)
    lifted = await player.open("/")
    await player.send(lifted.press("I understand"))
    await sanction(owner, player.id, "suspend")
    rigging.sql(
        "UPDATE moderation_sanction SET until = now() WHERE player_id = %s AND kind = 'suspend'", player.id
    )
    rigging.sql("UPDATE accounts_player SET barred_until = now() WHERE id = %s", player.id)

    ended = (await player.open("/")).text

    assert "has taken this decision back" in lifted.text
    assert ("This is over" in ended, "You cannot play for now" in ended) == (True, False)
    assert ">Over<" in (await owner.open(f"/admin/accounts/player/{player.id}/change/")).text


@pytest.mark.slow
async def test_a_mute_that_was_read_is_told_again_when_it_runs_out(owner, player, rigging, server):
    await sanction(owner, player.id, "mute")
    await player.send((await player.open("/")).press("I understand"))
    rigging.sql("UPDATE moderation_sanction SET until = now() WHERE player_id = %s", player.id)
    server.stop()
    server.start()

    async def is_told():
        return re.search("This is over.*you can play as usual", (await player.open("/")).text, re.DOTALL)

    await eventually(is_told)


async def test_the_log_is_found_by_a_name_and_read_in_any_language(owner, player, anyone):
    await sanction(owner, player.id, "ban", note="Each player 2 more minutes")
    match, (host, _other) = await anyone.table(2)
    await owner.submit(f"/admin/matches/match/{match}/abort/", note="Stuck")

    assert re.search(rf"Banned {player.name}.*Each player 2 more minutes", await log_of(owner, player.name))
    assert f"Expulsó a {player.name}" in await log_of(
        owner, f"expulso {player.name}", headers={"Accept-Language": "es"}
    )
    assert re.search(rf'Aborted a match.*/{match}/change/">{host.name}', await log_of(owner, host.name))


async def test_a_refused_form_keeps_what_was_typed_and_offers_no_day_that_it_refuses(owner, player):
    refused = await sanction(owner, player.id, "mute", note="A long note", until="2001-01-01")

    assert 'value="A long note"' in refused.text
    first_day = re.search(r'min="([\d-]+)"', refused.text)[1]
    assert "Done, and written" in (await sanction(owner, player.id, "mute", until=first_day)).text


async def test_a_childs_password_with_spaces_logs_in(owner, new_visitor, visitor):
    school = await School.founded(new_visitor, 1)
    child = await current(await school.child())

    await owner.submit(f"/admin/accounts/player/{child}/password/", password1=PASSWORD, password2=PASSWORD)

    await visitor.log_in(*school.passwords)
    assert await current(visitor) == child
    assert "login card no longer works" in (await school.teacher.open("/inbox/")).text


async def test_an_address_is_changed_and_removed_on_a_site_with_no_mail(player, rigging):
    stored = []
    for address in ("new@example.org", ""):
        await player.submit("/accounts/email/", email=address)
        stored += rigging.sql(
            "SELECT email, (SELECT count(*) FROM account_emailaddress WHERE user_id = %s) FROM accounts_player WHERE id = %s",
            *[player.id] * 2,
        )

    assert stored == [("new@example.org", 1), ("", 0)]


async def test_a_reporter_cannot_sanction_from_the_players_page_either(owner, moderator, player):
    await moderator.api("/reports", {"player": player.id, "reason": "name"})

    assert "someone else must decide" in (await sanction(moderator, player.id, "ban")).text


async def test_the_one_who_is_reported_decides_last_of_all(owner, moderator):
    await owner.api("/reports", {"player": await current(moderator), "reason": "name"})

    assert (await waiting_for(owner), await waiting_for(moderator)) == (1, 0)


async def test_an_outcome_that_came_after_the_page_was_drawn_is_still_told(owner, player):
    await sanction(owner, player.id, "mute")
    number = await appeal(player)
    old_page = await player.open("/")
    await owner.submit(f"/admin/moderation/sanction/{number}/lift/", note="Fair")

    assert "taken this decision back" in (await player.send(old_page.press("I understand"))).text


async def test_a_teacher_hears_of_a_colleagues_deeds_also_after_a_new_year(owner, new_visitor):
    school = await School.founded(new_visitor, 2)
    colleague, (first, second) = await school.adult("manager"), await ids_of(school)
    await colleague.submit(f"{school.path}children/{first}/card/")
    await colleague.submit(f"{school.path}children/{second}/delete/")

    await school.teacher.submit(f"{school.path}new-year/", name="4B", children=first)

    assert (await waiting_for(school.teacher), await waiting_for(colleague)) == (2, 0)
    assert "Deleted the account of a child of Class 3B" in (await school.teacher.open("/inbox/")).words


def test_staff_with_no_second_factor_are_nobody_to_wait_for_on_a_public_site(db, settings):
    settings.PUBLIC_ORIGIN = "https://swap.example.org"
    mum, player = Player.objects.create_superuser("Mum"), Player.objects.create_user("Leo")
    Player.objects.create_user("Dad", is_staff=True)
    Authenticator.objects.create(user=mum, type="totp", data={})
    player.reports.create(reason="name").reporters.create(player=mum)

    assert inbox.of(viewers.of(mum)).size == 1
