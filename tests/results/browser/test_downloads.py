"""Each download is saved by a real browser, which asks for compression, and then parsed."""

import csv
import json
import zlib

import pytest

from tests.support.browser import DESKTOP, as_visitor
from tests.support.school import School

MATCHES = 105  # More than any download reads at once.


async def play_and_leave(visitor):
    ids = set()
    for _ in range(MATCHES):
        match = (await visitor.api("/matches", {"seats": 2, "bots": ["easy"]}))["id"]
        await visitor.api(f"/matches/{match}/start", {})
        await visitor.api(f"/matches/{match}/leave", {})
        ids.add(match)
    return ids


async def saved(page, path, button):
    await page.goto(path)
    async with page.expect_download() as download:
        await page.get_by_text(button).click()
    return (await (await download.value).path()).read_text("utf-8-sig")


def ids_in(rows):
    ids = [row["id"] for row in rows]
    assert len(ids) == len(set(ids))
    return set(ids)


async def test_every_download_is_whole(new_page, new_visitor):
    school = await School.founded(new_visitor, 1)
    child = await school.child()
    played, childs_page = (
        await play_and_leave(child),
        f"{school.path}children/{(await child.api('/me'))['id']}/",
    )
    own = await as_visitor(await new_page(), child)
    teachers = await as_visitor(await new_page(DESKTOP), school.teacher)

    data = json.loads(await saved(own, "/me/", "Download my data"))
    spreadsheet = await saved(own, "/matches/", "Download as a spreadsheet")
    records = await saved(own, "/matches/", "Download the records")
    childs_data = json.loads(await saved(teachers, childs_page, "Download their data"))

    assert ids_in(data["matches"]) == ids_in(childs_data["matches"]) == played
    assert ids_in(csv.DictReader(spreadsheet.splitlines())) == played
    assert ids_in(map(json.loads, records.splitlines())) == played


@pytest.mark.parametrize("path", ["/me/data/", "/matches/?download=csv", "/api/v1/export"])
async def test_a_gzipped_download_is_one_stream(visitor, path):
    """Safari, and any browser on plain HTTP, takes gzip."""
    await visitor.api(f"/matches/{await visitor.play_now()}/leave", {})
    plain = await visitor.open(path, headers={"Accept-Encoding": "identity"})

    async with visitor.http.get(path, headers={"Accept-Encoding": "gzip"}, auto_decompress=False) as reply:
        unpacker = zlib.decompressobj(wbits=31)
        first_member = unpacker.decompress(await reply.read())

    assert (first_member.decode(), unpacker.eof, unpacker.unused_data) == (plain.text, True, b"")
