import pytest

from tests.support.devices import current
from tests.support.school import School, substitutes_link, view_of
from tests.web.test_every_route import FORMS, PAGES, address_of


@pytest.fixture
async def school(new_visitor, visitor, rigging):
    """Its `teacher` is a substitute, and `own_teacher` made the link."""
    school = await School.founded(new_visitor, 2)
    school.link_today = await substitutes_link(school)
    rigging.sql(
        "UPDATE lessons_substitutelink SET expires_at = expires_at + interval '1 hour'"
    )  # Near midnight.
    await visitor.send((await visitor.open(school.link_today)).press("Teach this class"))
    school.own_teacher, school.teacher = school.teacher, visitor
    return school


async def test_a_substitute_runs_a_lesson_and_their_choices_do_not_outlast_it(school):
    await school.begin_lesson()
    pupils = [await school.pupil() for _ in range(2)]
    await school.teacher.send((await school.board()).press("Save", table_size=2))
    await school.lesson("deal", deals_seen=0)

    assert len((await view_of(pupils[0]))["seats"]) == 2
    assert "Well done, everyone!" in (await school.lesson("end")).text
    school.teacher = school.own_teacher
    await school.begin_lesson()
    assert dict((await school.board()).press("Save")[1])["table_size"] == "4"


async def test_a_substitute_gets_no_other_page_or_deed_of_a_group(school, new_visitor):
    other = await School.founded(new_visitor, 1)
    routes = [("GET", each) for each in PAGES] + [("POST", each) for each in FORMS]
    reached = set()

    for group in (school.id, other.id):
        for method, route in (each for each in routes if each[1].startswith("groups/<")):
            address, data = address_of(route, {"group_id": group}), school.teacher.hidden_fields()
            page = await school.teacher.open(address, method, data=data if method == "POST" else None)
            if page.path != "/accounts/login/":
                reached.add(address.rpartition("lesson/")[0] or address)

    assert reached == {school.path}


@pytest.mark.parametrize("ending", ["revoked", "expired", "a child logs in", "an adult leaves"])
async def test_a_substitutes_power_ends(school, rigging, ending):
    own = school.own_teacher
    if ending == "revoked":
        await own.send((await own.open(f"{school.path}substitutes/")).press("Revoke"))
    elif ending == "expired":
        rigging.sql("UPDATE lessons_substitutelink SET expires_at = now() WHERE group_id = %s", school.id)
    elif ending == "a child logs in":
        await school.teacher.log_in(*next(iter(school.passwords.items())))
        await school.teacher.submit("/accounts/logout/")
    else:
        substitute, school.teacher = school.teacher, own
        await (await school.adult("manager")).submit("/groups/leave/", group=school.id)
        school.teacher = substitute

    assert (await school.lesson("begin")).path == "/accounts/login/"


async def test_a_substitutes_link_another_day_opens_nothing_yet(new_visitor, visitor):
    school = await School.founded(new_visitor, 1)

    await visitor.submit(await substitutes_link(school, days_on=2))

    assert (await visitor.open(f"{school.path}lesson/")).path == "/accounts/login/"
    assert (
        "next 60 days" in (await school.teacher.submit(f"{school.path}substitutes/", day="2020-01-01")).text
    )


async def test_revoking_a_used_link_logs_out_the_children_whose_names_its_holder_could_tap(new_visitor):
    school, holder = await School.founded(new_visitor, 1), await new_visitor()
    teacher = school.teacher
    await holder.send((await holder.open(await substitutes_link(school))).press("Teach this class"))
    school.teacher = holder
    await school.begin_lesson()
    as_a_child = await school.tap_a_name()

    await teacher.send((await teacher.open(f"{school.path}substitutes/")).press("Revoke"))

    assert await current(as_a_child) is None
