"""A new site's owner, from the printed link on."""

import asyncio
import re
import shutil
from pathlib import Path

import pytest
from playwright.async_api import expect

from swapsite.ops.backups import archive
from tests.support.browser import SMALL, as_visitor, at_the_table, tap_twice
from tests.support.forms import PASSWORD
from tests.support.inspector import LANGUAGE, Inspector
from tests.support.server import Server

MAKE_IF_DUE = (
    "shell",
    "--no-imports",
    "-c",
    "from games.owner import daily_backups; daily_backups.make_if_due()",
)


@pytest.fixture(scope="module")
def shared_server(new_database, tmp_path_factory):
    variables = {"DATABASE_URL": new_database("owned"), "SWAPSITE_RATE_LIMITS": "off"}
    with Server(tmp_path_factory.mktemp("owned"), **variables) as server:
        yield server


async def test_from_the_printed_link_to_a_backup(server, slow_page, new_page, new_visitor, seat_with):
    link = re.search(r"/setup/\S+", server.output)[0]
    stranger, page = await new_visitor(), await slow_page()
    await stranger.play_now()
    assert (await stranger.submit("/setup/guess/", username="Thief", password1=PASSWORD)).status == 404

    await page.goto(link)
    await page.get_by_label("Name", exact=True).fill("Mum")
    await page.get_by_label("Password").fill(PASSWORD)
    await page.get_by_label("The site's name").fill("<b>Our cards")
    await page.get_by_label("A school").check()
    await tap_twice(page, page.get_by_role("button", name="Set it up"))
    await page.locator("main .primary").click()

    await expect(page).to_have_title("Family or class · <b>Our cards")
    await page.goto("/owner/")
    await expect(page.get_by_role("heading", name="All is well")).to_be_visible()
    assert (await stranger.submit(link, username="Thief", password1=PASSWORD)).status == 404
    assert (await stranger.open("/owner/")).status == (await stranger.sign_up()).status == 403
    await page.get_by_role("button", name="Make a link").click()
    invited = await stranger.open((await page.input_value("#invitation-1")).removeprefix(server.url))
    invited = await stranger.follow(invited, "No, I am someone else")
    await stranger.send(invited.press("Sign up", username="Teacher", password1=PASSWORD))
    assert (await stranger.api("/me"))["name"] == "Teacher"

    await page.get_by_label("Password").fill("a wrong one")
    await page.get_by_role("button", name="Make a backup").click()
    await expect(page.get_by_text("Incorrect password")).to_be_in_viewport()
    await page.get_by_label("Password").fill(PASSWORD)
    async with page.expect_download(timeout=90_000) as download:
        await page.get_by_role("button", name="Make a backup").click(no_wait_after=True)
    with archive.checked(Path(await (await download.value).path())) as (_zipped, manifest):
        assert (
            manifest.tables["accounts_player"].rows == 3
        )  # The owner, the teacher, and the guest beside her.
    await expect(page.get_by_label("Password")).to_be_empty()
    await page.goto("/owner/")
    await expect(page.get_by_text("Last backup, read back")).to_be_visible()


async def test_a_day_has_one_backup_and_a_failure_is_shown_and_deletes_none(
    server, rigging, visitor, administrator
):
    await visitor.log_in(administrator)
    folder = server.data_dir / "backups"
    folder.mkdir(exist_ok=True)
    for day in range(1, 29):
        (folder / f"2020-02-{day:02}-000000-site.zip").touch()
    (folder / "2020-01-01-000000-before-migration.zip").touch()
    before = set(folder.iterdir())
    rigging.sql("UPDATE notices_servicestatus SET worked_at = now() - interval '1 day'")

    broken = f"from django.conf import settings; settings.BACKUP_COMMAND += ['--broken']; {MAKE_IF_DUE[-1]}"
    await asyncio.to_thread(server.command, *MAKE_IF_DUE[:-1], broken)
    assert before <= set(folder.iterdir())
    assert ["The last backup failed" in (await visitor.open(path)).text for path in ("/", "/owner/")] == [
        True
    ] * 2

    rigging.sql("UPDATE notices_servicestatus SET failed_at = now() - interval '2 hours'")
    await asyncio.gather(*(asyncio.to_thread(server.command, *MAKE_IF_DUE) for _process in range(2)))
    after = set(folder.iterdir())
    assert (len(after - before), len(after) < 14) == (1, True)
    assert folder / "2020-01-01-000000-before-migration.zip" in after
    assert "Last backup, read back" in (await visitor.open("/owner/")).text
    shutil.rmtree(folder)
    assert "There is no backup yet" in (await visitor.open("/owner/")).text


async def test_an_announcement_reaches_a_table_and_stays_closed(new_page, seat_with, visitor, administrator):
    await visitor.log_in(administrator)
    settings = (await visitor.open("/admin/accounts/sitesettings/")).path
    usual = dict.fromkeys(["new_matches_open", "signups_open", "guests_open", "lobby_open"], "on")
    await visitor.submit(settings, **usual)
    page = await new_page(SMALL)
    await seat_with(page, "red", ["red blue", "red green"])

    await visitor.submit(settings, announcement="<b>Back at six", **usual)

    await expect(page.locator("#announcement")).to_have_text("<b>Back at six")
    await page.locator("#announcement button").click()
    await page.reload()
    await at_the_table(page)
    await expect(page.locator("#announcement")).to_be_hidden()
    await visitor.submit(settings, **usual)


async def test_the_admin_fits_every_screen_and_is_translated(
    new_page, visitor, administrator, anyone, rigging
):
    await visitor.log_in(administrator)
    rigging.sql("UPDATE accounts_sitesettings SET name = '', guests_open = true")
    match, (reporter, offender) = await anyone.table(2)
    report = (await reporter.post("/reports", {"player": offender.id, "reason": "unkind", "match": match}))[
        "id"
    ]
    await visitor.submit(f"/admin/accounts/player/{offender.id}/sanction/", kind="mute", reason="unkind")
    [(sanction,)] = rigging.sql("SELECT id FROM moderation_sanction WHERE player_id = %s", offender.id)
    await visitor.submit("/language/", language=LANGUAGE, next="/")
    inspector = Inspector(await as_visitor(await new_page(SMALL, locale=LANGUAGE), visitor))

    for path in (
        "/owner/",
        "/admin/",
        "/admin/accounts/player/",
        "/admin/accounts/sitesettings/",
        f"/admin/accounts/player/{offender.id}/change/",
        f"/admin/moderation/report/{report}/change/",
        f"/admin/moderation/sanction/{sanction}/change/",
        f"/admin/matches/match/{match}/change/",
    ):
        await inspector.look(path)

    assert inspector.faults == []
