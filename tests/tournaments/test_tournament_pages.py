"""A class's tournament and a lesson's results, through the pages."""

import io
import re

import openpyxl

from tests.support.client import new_name
from tests.support.school import CHOICES, School, assigned_page, go_to_the_table, ids_of, says

NAMES = ["1E5", "TRUE", "-A1", "Dec 1", "Ann"]  # A spreadsheet would read most as something else.


async def url_for(pupil):
    return await assigned_page(pupil)


async def workbook(visitor, path):
    async with visitor.http.get(path) as reply:
        return openpyxl.load_workbook(io.BytesIO(await reply.read()))


async def test_a_class_from_tapping_names_to_certificates(championship_of):
    school = await championship_of(0, rounds=1, final="on")
    await school.add(NAMES)
    pupils = [await school.tap_a_name() for _ in range(5)]
    assert {pupil.page.path for pupil in pupils} == {school.tournament}

    for deal in (0, 1):
        await school.press("deal", deals_seen=deal)
        tables = [await go_to_the_table(pupil) for pupil in pupils]
        await school.press("finish")
        board = await says(
            school.teacher, f"{school.tournament}board/", "Certificates" if deal else "Next: the final"
        )
    assert tables.count(school.tournament) == 1  # The one who is not in the final.

    assert "The final decided these places" in board.text
    for pupil in pupils:
        assert 'class="podium"' in (await says(pupil, "/lesson/", "My certificate")).text
        assert (await pupil.open(f"{school.tournament}certificates/")).text.count('class="certificate"') == 1
        assert (await pupil.open(f"{school.tournament}spreadsheet/")).status == 403
    assert (await school.teacher.open(f"{school.tournament}certificates/")).text.count(
        'class="praise">For '
    ) == 5
    sheet = (await workbook(school.teacher, f"{school.tournament}spreadsheet/"))["Players"]
    assert {(cell.value, cell.data_type) for cell in sheet["B"][1:6]} == {(each, "s") for each in NAMES}
    assert [sheet["A7"].value, sheet["A9"].value[:9]] == [None, "The final"]
    profile = await pupils[0].open(f"/players/{(await pupils[0].api('/me'))['name']}/")
    assert school.tournament in profile.text
    assert school.tournament in (await pupils[0].open(tables[0])).text
    assert "Tournament" in (await pupils[0].open("/matches/")).text.partition("<main")[2]


async def test_a_child_sees_their_points_and_next_table_and_a_latecomer_is_let_in(championship_of):
    school = await championship_of(4)
    pupils = [await school.tap_a_name() for _ in range(3)]
    await school.press("deal", deals_seen=0)
    latecomer = await school.tap_a_name()
    assert "Put your hand up" in latecomer.page.text
    await school.lesson("let-in", child=latecomer.id)
    assert (await latecomer.open("/lesson/")).path == school.tournament
    table, *_ = [await go_to_the_table(pupil) for pupil in pupils]

    await school.press("finish")

    page = await says(pupils[0], table, "At your table in round 2")
    assert re.search(r"You have \d+ points", page.text)
    assert (await latecomer.api("/me"))["name"] in page.words


async def test_a_child_let_in_during_the_last_round_is_told_so_and_sees_the_podium(championship_of):
    school = await championship_of(4, rounds=1)
    pupils = [await school.tap_a_name() for _ in range(3)]
    await school.press("deal", deals_seen=0)
    for pupil in pupils:
        await go_to_the_table(pupil)
    latecomer = await school.tap_a_name()
    await school.lesson("let-in", child=latecomer.id)
    assert "no more rounds to join" in (await latecomer.open("/lesson/")).text

    await school.press("finish")

    await says(school.teacher, f"{school.tournament}board/", "Certificates")
    page = await latecomer.open("/lesson/")
    assert 'class="podium"' in page.text
    assert "The final decided" not in page.text


async def test_the_board_says_when_a_lot_filled_the_final(championship_of):
    school = await championship_of(6, rounds=1, final="on")
    pupils = [await school.tap_a_name() for _ in range(6)]
    await school.press("deal", deals_seen=0)
    for pupil in pupils:
        await go_to_the_table(pupil)
    await school.press("finish")  # Before any move, so all six tie.
    assert "luck picked" in (await says(school.teacher, f"{school.tournament}board/", "Next: the final")).text

    for pupil in pupils[:2]:
        board = await school.press("remove", player=pupil.id)

    assert "luck picked" not in board.text


async def test_a_child_whom_the_organiser_took_out_is_not_dealt_in(championship_of):
    school = await championship_of(4)
    sleeper = await school.tap_a_name()
    await sleeper.submit("/accounts/logout/")
    await school.press("remove", player=sleeper.id)
    pupils = [await school.tap_a_name() for _ in range(4)]

    await school.press("deal", deals_seen=0)

    assert await url_for(pupils[0]) == school.tournament
    assert "taken you out" in (await pupils[0].open("/lesson/")).text
    assert (await pupils[0].submit(f"{school.tournament}join/")).status == 403
    assert len((await pupils[1].api((await url_for(pupils[1])).rstrip("/")))["seats"]) == 3


async def test_with_a_tablet_between_two_a_round_runs_in_heats(championship_of):
    school = await championship_of(6)
    tablets = [await school.tap_a_name() for _ in range(3)]
    for tablet in tablets:
        names = await tablet.open("/lesson/another/")
        await tablet.submit(names.address, child=re.search(r'name="child" value="(\d+)"', names.text)[1])
    seated = []

    for heat in (0, 1):
        board = await school.press("deal", deals_seen=heat)
        assert ("Next: round 1, heat 2" in board.text) == (heat == 0)
        [table] = {await go_to_the_table(tablet) for tablet in tablets}
        seated += [seat["player"] for seat in (await tablets[0].api(table.rstrip("/")))["seats"]]
        assert {(await tablet.api("/me"))["id"] for tablet in tablets} == set(seated[-3:])
        await school.press("finish")
        if heat == 0:
            assert "Pass the tablet to" in (await tablets[0].open(table)).text

    assert len(set(seated)) == 6


async def test_the_form_says_how_long_it_will_take(visitor):
    await visitor.sign_up()

    assert "about 35 minutes" in (await visitor.open("/tournaments/new/")).text
    assert "about 15 minutes" in (await visitor.open("/tournaments/new/", params=CHOICES)).text
    assert (
        "about 4 weeks" in (await visitor.open("/tournaments/new/", params=CHOICES | {"pace": "async"})).text
    )


async def test_a_lesson_leaves_results_and_points(new_visitor):
    school = await School.founded(new_visitor, 4)
    await school.begin_lesson()
    pupils = [await school.pupil() for _ in range(4)]
    await school.lesson("deal", deals_seen=0)
    [table] = {await go_to_the_table(pupil) for pupil in pupils}

    results = await school.lesson("end")

    record = await school.teacher.api(f"{table}record")
    winner = record["seats"][record["winner"]]
    assert f"{winner['name']} won" in results.words
    assert f"{table}replay/" in results.text
    assert results.path in (await school.teacher.open(school.path)).text
    assert (winner["name"], 1, 1, 12) in (await workbook(school.teacher, f"{results.path}?download"))[
        "Players"
    ].values
    assert table in (await school.teacher.open(f"{school.path}children/{winner['player']}/")).text
    teachers = (await school.teacher.open(f"/leaderboard/?group={school.id}")).words
    assert all(name in teachers for name in school.passwords)
    leaderboard = (await (await school.adult()).open(f"/leaderboard/?group={school.id}")).words
    assert [name for name in school.passwords if name in leaderboard] == [winner["name"]]
    assert leaderboard.count("12 points") == 2


async def test_only_its_adult_says_when_a_groups_term_began(new_visitor):
    school = await School.founded(new_visitor)
    path = f"/leaderboard/?group={school.id}"

    await school.teacher.submit(path, term_began_on="2024-02-03")
    await (await school.child()).submit(path, term_began_on="2023-01-01")

    assert "Since 03.02.2024" in (await school.teacher.open(path)).text
    assert "Choose today" in (await school.teacher.submit(path, term_began_on="2999-01-01")).text


async def test_a_players_own_screen_does_not_show_the_class_code(championship_of, new_visitor):
    school = await championship_of(3)
    parent, key = await school.adult(), school.tournament.split("/")[2]
    await parent.submit(f"{school.tournament}join/")

    for who in (parent, school.teacher):
        screen = await new_visitor()
        code = re.search(r'id="code">(\w+)', (await screen.open("/tv/")).text)[1]
        assert await who.api("/screens/pair", {"code": code, "tournament": key}) == {}
        assert (school.code in (await screen.open("/tv/")).text) == (who is school.teacher)


async def test_a_lesson_and_a_new_tournament_leave_other_tournaments_tables_alone(championship_of):
    school = await championship_of(3)
    pupils = [await school.tap_a_name() for _ in range(3)]
    slow = await school.teacher.api("/tournaments", {"rounds": 1, "group": school.id, "pace": "async"})
    for pupil in pupils:
        await pupil.api("/tournaments/join", {"code": slow["code"]})
    await school.teacher.api(f"/tournaments/{slow['id']}/rounds", {"round": 1})
    await school.press("deal", deals_seen=0)
    [table] = {(await go_to_the_table(pupil)).rstrip("/") for pupil in pupils}

    another = await school.teacher.submit("/tournaments/new/", group=school.id, **CHOICES)
    assert "will finish" in another.text
    assert (await school.teacher.api(table))["status"] == "playing"
    await school.lesson("end")

    assert (await school.teacher.api(table))["status"] == "finished"
    assert (await school.teacher.api(f"/tournaments/{slow['id']}"))["status"] == "playing"


async def test_a_removal_can_be_undone_before_the_final_which_follows_it(championship_of):
    school = await championship_of(3, rounds=1, final="on")
    pupils = [await school.tap_a_name() for _ in range(3)]
    await school.press("deal", deals_seen=0)
    for pupil in pupils:
        await go_to_the_table(pupil)
    await school.press("finish")

    await school.press("remove", player=pupils[0].id)
    assert "You are in the final" not in (await pupils[0].open(school.tournament)).text
    await school.press("readmit", player=pupils[0].id)
    assert "You are in the final" in (await pupils[0].open(school.tournament)).text


async def test_a_tournament_goes_on_in_another_lesson(championship_of):
    school = await championship_of(3)
    pupils = [await school.tap_a_name() for _ in range(3)]
    await school.press("deal", deals_seen=0)
    for pupil in pupils:
        await go_to_the_table(pupil)
    await school.lesson("end")
    await school.begin_lesson()
    pupils = [await school.tap_a_name() for _ in range(3)]
    assert f'formaction="{school.tournament}board/begin/"' in (await school.board()).text

    await school.press("begin")

    assert {(await pupil.open("/lesson/")).path for pupil in pupils} == {school.tournament}
    assert "Round 2 of 2" in (await school.press("deal", deals_seen=1)).text


async def test_opening_a_tournament_keeps_the_code_that_the_class_is_typing(new_visitor):
    school = await School.founded(new_visitor, 1)
    await school.begin_lesson()

    form = await school.teacher.open(f"/tournaments/new/?group={school.id}")
    board = await school.teacher.send((form.forms[0].action, form.forms[0].fields))

    assert (board.path.endswith("/board/"), f'id="code">{school.code}' in board.text) == (True, True)


async def test_a_tablet_that_sleeps_through_a_heat_loses_only_that_heats_child(championship_of, rigging):
    school = await championship_of(5, rounds=1)
    awake = [await school.tap_a_name() for _ in range(3)]
    # Falling asleep would take a minute to show, so these two are entered at a tablet that was never awake.
    rigging.sql(
        "INSERT INTO accounts_device (key, kind, used_at) VALUES (%s, '', now())", tablet := new_name()
    )
    for child in set(await ids_of(school)) - {each.id for each in awake}:
        rigging.sql(
            "INSERT INTO accounts_login (device_id, player_id, password_digest, logged_in_at)"
            " VALUES (%s, %s, '', now())",
            tablet,
            child,
        )
        rigging.sql(
            "INSERT INTO tournaments_entry (tournament_id, player_id, joined_at, first_round, withdrawn_by,"
            " must_hand_over) SELECT id, %s, now(), 1, '', false FROM tournaments_tournament WHERE group_id = %s",
            child,
            school.id,
        )

    await school.press("deal", deals_seen=0)
    for each in awake:
        await go_to_the_table(each)
    board = await school.press("finish")

    coming = re.search(r'class="next-tables".*?</section>', board.text)[0]
    assert ("Deal the next heat" in board.text, coming.count("<li>")) == (True, 1)
    assert 'class="podium"' in (await school.press("deal", deals_seen=1)).text
