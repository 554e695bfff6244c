import re

import pytest

from tests.support.school import CHOICES, School


@pytest.fixture
def lesson_of(new_visitor):
    """A running lesson, with so many children in it and so many more in the class."""

    async def begin(present, absent=0):
        school = await School.founded(new_visitor, present + absent)
        await school.begin_lesson()
        return school, [await school.pupil() for _ in range(present)]

    return begin


@pytest.fixture
def championship_of(new_visitor):
    async def open_one(children, **choices):
        school = await School.founded(new_visitor, children)
        board = await school.teacher.submit("/tournaments/new/", group=school.id, **CHOICES | choices)
        school.tournament, school.code = (
            board.path.removesuffix("board/"),
            re.search(r'id="code">(\w+)', board.text)[1],
        )
        school.press = lambda button, **fields: school.teacher.submit(f"{board.path}{button}/", **fields)
        return school

    return open_one
