"""One browser, and one player after another."""

import pytest

from tests.support.forms import Visitor
from tests.support.school import School
from tests.web.test_every_route import PAGES

MAY_BE_KEPT = {"worker.js", "manifest.webmanifest"}


async def test_no_page_may_be_stored(new_visitor):
    school = await School.founded(new_visitor, 1)
    paths = [f"/{route}" for route in PAGES.keys() - MAY_BE_KEPT if not {"<", "^"} & set(route)]

    for path in [*paths, school.path, "/no-such-page/"]:
        page = await school.teacher.open(path, allow_redirects=False)
        assert "no-store" in page.headers["Cache-Control"], path


@pytest.mark.parametrize("path", ["/", "/api/v1/turns", "/lesson/", "/accounts/login/"])
async def test_a_late_answer_to_a_dead_cookie_leaves_a_newer_login_alone(visitor, server, path):
    await visitor.sign_up()
    dead_cookies = visitor.cookie_header
    await visitor.submit("/accounts/logout/")
    assert "sessionid" not in visitor.cookies

    async with Visitor(server.url, Cookie=dead_cookies) as slow:
        late = await slow.open(path, allow_redirects=False)

    assert late.headers.getall("Set-Cookie", []) == []


async def test_a_guest_is_warned_before_logging_out(visitor):
    await visitor.play_now()

    assert "guest-warning" in (await visitor.open("/accounts/logout/")).text


async def test_a_child_who_logs_out_of_a_lesson_can_tap_their_name_again_and_is_back_at_their_table(
    new_visitor,
):
    school = await School.founded(new_visitor, 1)
    await school.begin_lesson()
    pupil = await school.pupil()
    await school.lesson("deal", deals_seen=0)
    table = (await pupil.open("/lesson/")).path

    await pupil.submit("/accounts/logout/")

    assert table.startswith("/matches/")
    assert (await (await school.pupil()).open("/lesson/")).path == table
