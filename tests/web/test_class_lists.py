import html
import re

import aiohttp
import pytest

from tests.support import workbooks
from tests.support.client import new_name
from tests.support.school import School, cards_on


@pytest.fixture
async def school(new_visitor):
    return await School.founded(new_visitor, 1)


async def upload(school, content):
    form = aiohttp.FormData(school.teacher.hidden_fields())
    form.add_field("file", content, filename="list")
    return await school.teacher.open(f"{school.path}children/", "POST", data=form)


async def paste(school, text):
    return await school.teacher.submit(f"{school.path}children/", pasted=text)


def proposed(page):
    return [html.unescape(name) for name in re.findall(r'name="name" value="([^"]*)"', page.text)]


async def press(school, page, button, **chosen):
    """With what the page's selects show, unless another is chosen."""
    selects = re.findall(
        r'<select name="(\w+)"(?:(?!</select>).)*?value="(\w*)" selected', page.text, re.DOTALL
    )
    return await school.teacher.send(page.press(button, **dict(selects) | chosen))


async def test_a_list_is_previewed_before_anything_is_made(school, anyone):
    taken, twin = (await anyone.guest()).name, new_name()

    preview = await upload(school, f"Name\r\n{taken}\r\n{twin}\r\n{twin}\r\n<b>x\r\n".encode("utf-16"))

    assert proposed(preview) == [taken, twin, f"{twin} 2", "<b>x"]
    assert f"There is another {twin} in this group" in preview.text
    assert "<b>x" not in preview.text
    assert cards_on(await press(school, preview, "Make the accounts")) == {}
    assert twin not in (await school.teacher.open(school.path)).text
    assert list(await school.add([*proposed(preview)[:3], ""])) == [f"{taken} 2", twin, f"{twin} 2"]


async def test_the_teacher_corrects_each_part_of_the_guess(school, rigging):
    other = [["Tiimi", "Kuka"], ["Tammi", "Quillon Ilse"], ["Koivu", "Vancey Odo"], ["Paju", "Wrenby Una"]]
    page = await upload(school, workbooks.xlsx({"3A": [["Name"], ["Nell"]], "3B": other}))
    assert proposed(page) == ["Nell"]

    page = await press(school, page, "Read the list", sheet=1)
    page = await press(school, page, "Read the list", first=1, last="", start=2)
    assert proposed(page) == ["Quillon", "Vancey", "Wrenby"]
    page = await press(school, page, "Make the accounts", order="last_first")
    assert proposed(page) == ["Ilse", "Odo", "Una"]  # Not yet made, since these had not been shown.

    assert len(cards_on(await press(school, page, "Make the accounts"))) == 3
    assert rigging.sql("SELECT id FROM accounts_player player WHERE player::text LIKE '%%Quillon%%'") == []


async def test_a_choice_that_finds_no_names_can_be_taken_back(school):
    page = await press(school, await paste(school, "Name,Age\nNell,8\nOtto,9"), "Read the list", first=1)
    assert "There are no names" in page.text

    assert proposed(await press(school, page, "Read the list", first=0)) == ["Nell", "Otto"]


async def test_a_list_sent_again_adds_only_its_new_children(school):
    await school.add(["Nell", "Otto"])

    assert proposed(await paste(school, "Nell\nOTTO\nUna")) == ["", "", "Una"]
    assert proposed(await paste(school, "Nell\nIlse\nUna")) == ["Nell 2", "Ilse", "Una"]


async def test_a_second_column_of_children_is_pointed_out(school):
    page = await paste(school, "Boys\tGirls\nTom Hill\tAmy Wu\nSam Poe\tUna Lee")

    assert (proposed(page), "Column B has names too" in page.text) == (["Tom", "Sam"], True)


async def test_ian_and_lan_can_share_a_class(school):
    assert proposed(await paste(school, "Ian\nLan\nlan")) == ["Ian", "Lan", "lan 2"]


async def test_another_language_keeps_the_preview_and_what_was_typed(school):
    page = await paste(school, "Nell Brook")

    page = await press(school, page, "Make the accounts", name="Nelly", language="hy")

    assert ('<html lang="hy"' in page.text, proposed(page), "Nell Brook" in page.text) == (
        True,
        ["Nelly"],
        True,
    )
    assert '<html lang="hy"' in (await school.teacher.open(school.path)).text


async def test_a_list_with_no_names_is_explained_and_kept_on_the_page(school):
    page = await paste(school, "First name")

    assert "There are no names in this list." in page.text
    assert "First name</textarea>" in page.text
