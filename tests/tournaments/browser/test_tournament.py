import openpyxl
from playwright.async_api import expect

from tests.support.browser import DESKTOP, as_visitor, at_the_table, tap_twice
from tests.support.client import new_name


async def test_a_family_plays_from_the_form_to_the_podium(new_page, slow_page, visitor, anyone, tmp_path):
    await visitor.sign_up()
    organiser = await as_visitor(await slow_page(DESKTOP), visitor)
    await organiser.goto("/tournaments/new/")
    await organiser.locator("[name=rounds][value='2']").check()
    await organiser.get_by_label("End with a final").uncheck()
    await expect(organiser.locator("#length")).to_contain_text("about 15 minutes")
    await organiser.get_by_role("button", name="Open the tournament").click()
    code, child, name = await organiser.locator("#code").inner_text(), await new_page(), new_name()
    await child.goto(f"/join/{code}/")
    await child.get_by_label("Your name").fill(name)
    await child.keyboard.press("Enter")
    programs = [await anyone.guest() for _ in range(2)]
    for program in programs:
        await program.post("/tournaments/join", {"code": code})
    await expect(organiser.get_by_text("Players here: 3 of 3")).to_be_visible()

    for number in (1, 2):
        await tap_twice(organiser, organiser.get_by_role("button", name=f"Deal round {number}"))
        await at_the_table(child)
        await organiser.get_by_text("End the tournament early").click()
        for program in programs:
            await program.view(child.url.split("/")[-2])
        await expect(organiser.locator("#tables")).not_to_contain_text("Waiting for everyone")
        await expect(organiser.locator("#end-tournament")).to_be_visible()  # A redraw leaves it open.
        await organiser.get_by_text("End the tournament early").click()
        await organiser.get_by_role("button", name="Finish now").click()
        await expect(
            child.get_by_text("At your table in round 2" if number == 1 else "My certificate")
        ).to_be_visible()

    await expect(child.locator(".podium .place-1")).to_be_visible()
    await expect(organiser.locator(".podium .place-1")).to_be_visible()
    async with organiser.expect_download() as download:
        await organiser.get_by_role("link", name="Download as a spreadsheet").click()
    await (await download.value).save_as(tmp_path / "results.xlsx")
    _headings, *rows = openpyxl.load_workbook(tmp_path / "results.xlsx")["Players"].values
    players = [row for row in rows if row[1]]  # A tie adds a note under the players.
    assert {row[1] for row in players} == {name, *(program.name for program in programs)}
    assert sum(row[2] for row in players) == 2 * 18
