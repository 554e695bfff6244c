import json
import re

import pytest

from games.puzzles import collection
from tests.puzzles import soundness
from tests.support.client import new_name
from tests.support.school import School, code_of
from tests.support.solo import play_stop, solution


async def test_the_list_is_open_to_anyone_and_has_no_solutions(anyone):
    items = (await anyone.get("/puzzles"))["items"]

    assert len(items) >= 365
    assert set(items[0]) == {"id", "hands", "top", "color", "draw_pile", "turns", "grade", "ideas"}
    assert soundness.is_sound(items[200])


async def todays(visitor):
    return re.search(r'id="todays-puzzle"[^>]* href="([^"]+)"', (await visitor.open("/puzzles/")).text)[1]


async def test_todays_puzzle_asks_for_a_name_only_once_solved_and_then_stays(visitor):
    path = await todays(visitor)
    actions = json.dumps(solution(path.split("/")[2]))
    page = await visitor.open(path)
    assert await code_of(visitor, "/me") == "unauthenticated"
    assert "New prize: Dots" in page.text

    refused = await visitor.send(page.press("Next puzzle", name="!", actions=actions))
    await visitor.send(refused.press("Next puzzle", name=new_name()))

    assert await todays(visitor) == path
    assert "Solved!" in (await visitor.open("/puzzles/")).text


async def test_todays_puzzle_changes_at_the_players_own_midnight(new_visitor):
    zones = ["Pacific/Kiritimati", "Pacific/Pago_Pago"]  # They are 25 hours apart, so never on one date.
    east, west = [await new_visitor(Cookie=f"zone={zone}") for zone in zones]

    assert await todays(east) != await todays(west)


async def test_practising_one_idea_stays_with_it(visitor):
    await visitor.sign_up()
    first = next(each for each in collection.all_puzzles() if "steal" in each.ideas)

    following = await visitor.submit(
        f"/puzzles/{first.id}/?idea=steal", actions=json.dumps(solution(first.id))
    )

    assert following.address.endswith("?idea=steal")
    assert "steal" in collection.find(following.path.split("/")[2]).ideas


@pytest.mark.parametrize(
    ("path", "actions", "code"),
    [
        ("p100", [], "illegal"),
        ("p100", solution("p100")[:1], "illegal"),
        ("p100", [{"type": "slap"}], "invalid"),
        ("p100", [{"type": "draw"}] * 21, "invalid"),
        ("p999", [], "not_found"),
    ],
)
async def test_only_a_whole_solution_is_kept(visitor, path, actions, code):
    await visitor.sign_up()

    assert await code_of(visitor, f"/puzzles/{path}/solution", {"actions": actions}) == code
    assert (await visitor.submit(f"/puzzles/{path}/", actions=json.dumps(actions))).status in (400, 404, 409)
    assert json.loads((await visitor.open("/me/data/")).text)["puzzles_solved"] == []


async def test_progress_is_exported_and_deleted_with_its_player(visitor, rigging):
    await play_stop(visitor, rigging, ["red", "blue"], name=new_name())
    player = (await visitor.api("/me"))["id"]
    for _twice in range(2):
        await visitor.api("/puzzles/p100/solution", {"actions": solution("p100")})
    exported = json.loads((await visitor.open("/me/data/")).text)
    assert [each["puzzle"] for each in exported["puzzles_solved"]] == ["p100"]

    await visitor.send((await visitor.open("/me/delete/")).press("Delete"))

    for table in ("journey_attempt", "puzzles_solvedpuzzle"):
        assert rigging.sql(f"SELECT * FROM {table} WHERE player_id = %s", player) == []


async def test_a_teacher_sees_who_solved_what_and_shows_one_on_a_screen(new_visitor):
    school, television = await School.founded(new_visitor, 1), await new_visitor()
    child, path = await school.child(), f"{school.path}puzzles/"
    await child.api("/puzzles/p123/solution", {"actions": solution("p123")})
    code = re.search(r'id="code"[^>]*>(\w+)', (await television.open("/tv/")).text)[1]
    page = await school.teacher.open(path)
    assert "<small>123</small>" in page.text

    assert "No screen has that code" in (await school.teacher.submit(path, number=7, code="AAAAAA")).text
    assert (await school.teacher.submit(path, number=7, code=code)).path == f"{path}p007/"
    assert '"id": "p007"' in (await television.open("/tv/")).text
    assert await code_of(child, "/puzzles/p001/show", {"group": school.id, "actions": []}) == "not_found"
    await school.teacher.submit(f"{path}stop/")
    assert "p007" not in (await television.open("/tv/")).text
    other_screen = await school.teacher.api("/screens", {})
    await school.teacher.submit(path, number=7)
    await school.teacher.api("/screens/pair", {"code": other_screen["code"], "group": school.id})
    assert "p007" not in (await television.open("/tv/")).text
    await school.teacher.submit(path, number=7)
    await school.begin_lesson()
    assert "p007" not in (await television.open("/tv/")).text
