import re
from itertools import combinations
from pathlib import Path

import pytest

from games.accounts.avatars import ACCESSORIES, COLORS, Crowd, Face
from tests.support.client import new_name
from tests.support.devices import current
from tests.support.school import School


def faces_in(rigging, school):
    rows = rigging.sql("SELECT avatar FROM accounts_player WHERE managed_by_id = %s ORDER BY id", school.id)
    return [Face.read(avatar) for (avatar,) in rows]


@pytest.mark.parametrize("_attempt", range(3))
def test_any_two_faces_of_a_class_of_40_differ_in_two_parts(_attempt):
    crowd = Crowd()
    faces = [Face.read(crowd.dress()) for _ in range(40)]

    assert min(sum(a != b for a, b in zip(*pair, strict=True)) for pair in combinations(faces, 2)) >= 2


def test_the_largest_group_has_no_face_twice():
    crowd = Crowd()

    assert len({crowd.dress() for _ in range(500)}) == 500


def test_every_colour_and_accessory_is_drawn():
    sprite, sheet = Path("templates/web/art/animals.svg"), Path("games/web/static/css/art.css")

    assert set(re.findall(r'id="outfit-(\w+)"', sprite.read_text())) == set(ACCESSORIES)
    assert set(re.findall(r"\.on-(\w+)", sheet.read_text())) == set(COLORS)


async def test_a_child_chooses_any_face_but_a_classmates(new_visitor, rigging):
    school = await School.founded(new_visitor, 2)
    child, (own, classmates) = await school.child(), faces_in(rigging, school)

    def choose(face):
        return child.submit("/me/", avatar=face.animal, color=face.color, accessory=face.accessory)

    assert "Someone near you has that face" in (await choose(classmates)).text
    assert faces_in(rigging, school) == [own, classmates]
    await choose(wanted := classmates._replace(accessory=""))
    assert faces_in(rigging, school) == [wanted, classmates]


async def test_someone_who_comes_to_a_device_with_the_same_face_keeps_only_the_animal(new_visitor, rigging):
    tablet, phone, name = await new_visitor(), await new_visitor(), new_name()
    for browser, each in ((tablet, new_name()), (phone, name)):
        await browser.sign_up(each)
        await browser.submit("/me/", avatar="owl")
    players = [await current(tablet), await current(phone)]

    await tablet.log_in(name)

    rows = rigging.sql("SELECT avatar FROM accounts_player WHERE id = ANY(%s) ORDER BY id", players)
    first, second = (Face.read(avatar) for (avatar,) in rows)
    assert (first, second.animal, all(second)) == (Face("owl"), "owl", True)
