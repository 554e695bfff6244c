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


async def upload(school, content, **fields):
    form = aiohttp.FormData(school.teacher.hidden_fields() | fields)
    form.add_field("file", content, filename="list")
    return await school.teacher.open(f"{school.path}children/", "POST", data=form)


async def paste(school, text):
    return await school.teacher.submit(f"{school.path}children/", pasted=text)


def proposed(page):
    """The new children, as the preview lists them."""
    listed = re.search(r'<ul class="new-names".*?</ul>', page.text)
    return [
        html.unescape(re.sub("<.*?>", "", each))
        for each in re.findall("<li>(.*?)</li>", listed[0] if listed else "")
    ]


async def make(school, page, **by_row):
    """With what is typed or chosen in some rows, as `row3="Ann"`."""
    typed = {f"name-{row.removeprefix('row')}-0": name for row, name in by_row.items()}
    return await press(school, page, "Make the accounts", **typed)


async def class_of(school):
    page = await school.teacher.open(school.path)
    return set(re.findall(r"/children/\d+/", page.text))


async def press(school, page, button, **chosen):
    """With what the page's selects show, unless another is chosen."""
    selects = re.findall(
        r'<select name="(\w+)"(?:(?!</select>).)*?value="(\w*)" selected', page.text, re.DOTALL
    )
    return await school.teacher.send(page.press(button, **dict(selects) | chosen))


async def test_a_file_is_previewed_before_anything_is_made(school, anyone):
    taken, twin = (await anyone.guest()).name, new_name()

    preview = await upload(school, f"First name\r\n{taken}\r\n{twin}\r\n{twin}\r\n<b>x\r\n".encode("utf-16"))

    assert proposed(preview) == [taken, twin, f"{twin} 2"]
    assert f"There is another {twin}" in preview.text
    assert "<b>x" not in preview.text
    refused = await make(school, preview)
    assert ("Nothing has been made yet. Look" in refused.text, len(await class_of(school))) == (True, 1)
    assert list(cards_on(await make(school, refused, row5=""))) == [f"{taken} 2", twin, f"{twin} 2"]


async def test_pasted_first_names_need_no_preview(school):
    assert len(cards_on(await paste(school, "Nell\nOtto\nUna"))) == 3


async def test_the_teacher_corrects_each_part_of_the_reading(school, rigging):
    other = [["Tiimi", "Kuka"], ["Tammi", "Quillon Ilse"], ["Koivu", "Vancey Odo"], ["Paju", "Wrenby Una"]]
    page = await upload(school, workbooks.xlsx({"3A": [["Name"], ["Nell"]], "3B": other}))
    assert (proposed(page), "Only the sheet" in page.text) == (["Nell"], True)

    page = await press(school, page, "Read the list", sheet=1)
    page = await press(school, page, "Read the list", first=1, last="", start=2)
    assert (proposed(page), "Make the accounts" in page.text) == ([], False)
    page = await press(school, page, "Quillon")
    assert proposed(page) == ["Quillon", "Vancey", "Wrenby"]
    page = await press(school, page, "Ilse", **{"name-3-0": "Oddie"})
    assert proposed(page) == ["Ilse", "Oddie", "Una"]

    assert len(cards_on(await make(school, page))) == 3
    assert rigging.sql("SELECT id FROM accounts_player player WHERE player::text LIKE '%%Quillon%%'") == []


async def test_a_choice_that_finds_no_names_can_be_taken_back(school):
    page = await press(school, await paste(school, "Name,Age\nNell,8\nOtto,9"), "Read the list", first=1)
    assert "There are no names" in page.text

    assert proposed(await press(school, page, "Read the list", first=0)) == ["Nell", "Otto"]


async def test_a_row_that_does_not_fit_waits_for_an_answer(school):
    page = await press(school, await paste(school, "Nell Brook\nOtto Hale\nNell van der Berg"), "Nell")
    assert cards_on(await make(school, page)) == {}

    page = await make(school, page, row3="Nell")

    assert proposed(page) == ["Nell Br", "Otto", "Nell Be"]  # Not yet made, since these had not been shown.
    assert len(cards_on(await make(school, page))) == 3


async def test_a_list_sent_again_adds_only_newcomers_and_asks_about_a_namesake(school):
    listed = "Brook, Nell\nHale, Otto\nPoe, Una"
    await make(school, await paste(school, listed))
    assert "nobody new" in (await make(school, await paste(school, listed))).text

    page = await paste(school, f"{listed}\nGray, Nell")
    assert (proposed(page), page.text.count("Is this the same child?")) == ([], 2)
    assert cards_on(await make(school, page, row1="")) == {}

    assert len(cards_on(await make(school, page, row1="", row4="Nell G"))) == 1
    assert len(await class_of(school)) == 5


async def test_a_preview_that_is_sent_from_two_tabs_makes_each_child_once(school):
    one, other = [await paste(school, "Brook, Nell\nHale, Otto") for _ in range(2)]

    await make(school, one)

    assert (cards_on(await make(school, other)), len(await class_of(school))) == ({}, 3)


async def test_a_file_that_is_not_unicode_says_so(school):
    page = await upload(school, "José\nAna".encode("cp1252"))

    assert (proposed(page), "not saved as Unicode" in page.text) == (["José", "Ana"], True)
    assert "Unicode" not in (await upload(school, b"Nell\nIvo")).text


async def test_hidden_rows_are_noted(school):
    page = await upload(school, workbooks.xlsx({"3B": [["Name"], ["Nell"], ["Otto"]]}, hidden_rows=[2]))

    assert (proposed(page), "1 hidden row is left out" in page.text) == (["Otto"], True)


async def test_pasted_names_beside_a_file_are_not_dropped(school):
    page = await upload(school, b"Otto", pasted="Nell")

    assert ("chose a file too" in page.text, "Nell</textarea>" in page.text) == (True, True)


async def test_another_language_keeps_the_preview_and_what_was_typed(school):
    page = await press(school, await paste(school, "Nell Brook"), "Nell")

    page = await press(school, page, "Make the accounts", language="hy", **{"name-1-0": "Nelly"})

    assert ('<html lang="hy"' in page.text, proposed(page)) == (True, ["Nelly"])
    assert '<html lang="hy"' in (await school.teacher.open(school.path)).text


async def test_a_list_with_no_names_is_explained_and_kept_on_the_page(school):
    page = await paste(school, "First name")

    assert "There are no names in this list." in page.text
    assert "First name</textarea>" in page.text
