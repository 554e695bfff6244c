import io
import subprocess
import sys
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.groups.class_list import entries, layout, sheets, workbook
from games.lib.refusals import Refusal
from tests.support import workbooks
from tests.support.refusals import refused

TABLE = [
    ["Class 3B, autumn"],
    [],
    ["No", "Last name", "First name"],
    [1, "Sargsyan", "Անի"],
    [],
    [2, "Lee", "Sam"],
    [3, "O'Neil", "Sam"],
]
NAMES = ["Անի", "Sam", "Sam"]
EACH = "Each is a different child"


def opened(content):
    found = sheets.of_text(content) if isinstance(content, str) else sheets.of_file(content)
    if not found:
        raise sheets.no_names()
    return found[layout.best_sheet(found)]


def read(content, *taps):
    """Each tap answers a question, and none may be left open."""
    sheet = opened(content)
    found = layout.find(sheet)
    for tap in taps:
        assert found.unsure or found.cut is None, "Nothing is asked."
        found = dict(layout.question(sheet, found)[1])[tap]
    rows = entries.read(sheet, found, {})
    assert found.cut, layout.question(sheet, found)
    assert not found.unsure, layout.question(sheet, found)
    return rows


def names_in(content, *taps):
    """A row that is marked for the teacher gives a question mark."""
    return [entry.first or "?" for entry in read(content, *taps) if entry.first or entry.choices]


def zipped(**parts):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", zipfile.ZIP_DEFLATED) as archive:
        for name, content in parts.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_however_it_was_saved(encoding, line_end, delimiter):
    lines = (delimiter.join(f'"{cell}"' if "," in str(cell) else str(cell) for cell in row) for row in TABLE)

    found = read(line_end.join(lines).encode(encoding))

    assert [(entry.row, entry.first) for entry in found] == list(zip([4, 6, 7], NAMES, strict=True))


@pytest.mark.parametrize("save", [workbooks.xlsx, workbooks.xls, workbooks.ods])
def test_a_workbook_is_read_from_the_sheet_with_the_names(save):
    found = read(save({"Notes": [["Bring pencils"], ["Trip on Friday"]], "Empty": [], "3B": TABLE}))

    assert [(entry.row, entry.first) for entry in found] == list(zip([4, 6, 7], NAMES, strict=True))


def test_a_hidden_sheet_and_one_that_is_too_long_are_passed_over():
    whole_school = [["Name"], *([f"Child {number}"] for number in range(1200))]
    book = {"Old": [["Name"], ["Gone"]], "School": whole_school, "3B": TABLE}

    assert names_in(workbooks.xlsx(book, hidden=["Old"])) == NAMES


@pytest.mark.parametrize(
    ("encoding", "text"),
    [
        ("cp1251", "Фамилия;Имя\nОрлова;Вера\nЛебедев;Пётр\nЗайцева;Юлия"),
        ("cp1252", "Apellidos;Nombre\nMuñoz;Íñigo\nGarcía;María José\nPeña;Raúl"),
        ("cp1252", "No;First name\n1;Begoña\n2;Noël\n3;Ivo"),
    ],
)
def test_an_old_code_page(encoding, text):
    assert names_in(text.encode(encoding)) == [line.split(";")[1] for line in text.splitlines()[1:]]
    assert (opened(text.encode(encoding)).is_unicode, opened(text.encode()).is_unicode) == (False, True)


def test_plain_ascii_counts_as_unicode():
    assert opened(b"Name\r\nBryan Poe\r\nEva Poe\r\n").is_unicode


@pytest.mark.parametrize(
    "pasted",
    [
        "Ani\nDavit\nMary",
        "  Ani \n\n Davit\t\nMary\u00a0\n",
        "\u200fAni\u200e\nDa\u00advit\nMary\u200b",
        "1. Ani\n2) Davit\n• Mary",
        "Ani, Davit, Mary",
        "# Class\nAni, Davit, Mary\n\t",
        "Ani (new)\nDavit*\nMary,",
        "# Exported today\nName,Vorname\nX,Ani\nY,Davit\nZ,Mary",
        "sep=;\n7;Ani;ani@example.org\n8;Davit;d@example.org\n9;Mary;",
        "Smith, Ani\nLee, Davit K.\nde la Cruz Jr., Mary",
        "Last name, First name\nSmith, Ani\nLee, Davit\nPoe, Mary",
        "First name, Last name\nAni, Smith\nDavit, Lee\nMary, Poe",
        "Oak\tAni\nOak\tDavit\nOak\tMary",
        'First name,Notes\nAni,"One\nTwo\nThree\nFour"\nDavit,\nMary,',
        "Ani,Student\nDavit,Student\nMary,Student",
        "Ani,1\nDavit,2,prefers a short name\nMary,3",
        "Boys\tGirls\nAni\tMary\nDavit",
        "Boys, Girls\nAni, Mary\nDavit",
        "First name,Surname,,First name,Surname\nAni,Lee,,Mary,Poe\nDavit,Fox",
    ],
)
def test_however_it_was_typed(pasted):
    assert names_in(pasted) == ["Ani", "Davit", "Mary"]


@pytest.mark.parametrize(
    "heading",
    [
        "Student ID,Student Last Name,Student First Name",
        "id,last_name,first_name",
        "sourcedId,familyName,givenName",
        "#,SURNAME *,Pupil's forename(s):",
        "No,Parent First Name,Child first name",
        "No,Teacher name,Name of pupil",
        "No,Username,Name",
        "No,Middle name,Legal First Name",
        "Հ/Հ,Աշակերտի ազգանունը,Աշակերտի անունը",
        "Հ/Հ,Ծնողի անունը,Անուն",
        "№,Фамилия ученика,Имя ученика",
        "Nº,Primer apellido,Nombre del alumno",
        "No,Last,First",
    ],
)
def test_a_heading_is_known_by_its_words(heading):
    assert names_in(f"{heading}\n11,Brook,Nell\n12,Hale,Otto") == ["Nell", "Otto"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        ('"Name (Last, First)"\nSmith Ann\nLee Ben', ["Ann", "Ben"]),
        ("First name\nMary Jane\nJuan Pablo", ["Mary Jane", "Juan Pablo"]),
        ("Name,Surname\nMary Jane,Poe\nJuan Pablo,Gil", ["Mary Jane", "Juan Pablo"]),
        ("Ազգանուն Անուն Հայրանուն\nՄելիքյան Նարե Գոռի\nԱբովյան Արև Լևոնի", ["Նարե", "Արև"]),
        ("Անուն, ազգանուն\nՆարե Մելիքյան\nԱրև Աբովյան", ["Նարե", "Արև"]),
        ("№;Ф.И.О.\n1;Орлова Вера Ильинична\n2;Лебедев Пётр Львович", ["Вера", "Пётр"]),
        ("Apellidos y nombre\nGarcía López, Ana\nRuiz Gil, José Luis", ["Ana", "José Luis"]),
        ("Maria G\nMaria P.\nTom\nPupil 455", ["Maria G", "Maria P.", "Tom", "Pupil 455"]),
        ("Surname,First name\nSum,Ann\nMean,Bo", ["Ann", "Bo"]),
        ("Anna\nMary Jane\nOtto\nLiam - absent", ["Anna", "?", "Otto", "Liam"]),
        ("Preferred name,First name\n,Nell\nTed,Edward\n-,Otto", ["Nell", "Ted", "Otto"]),
        ("First name,Known as\nNell,\nOtto,", ["Nell", "Otto"]),
    ],
)
def test_headings_that_name_the_parts_settle_it(text, expected):
    assert names_in(text) == expected


@pytest.mark.parametrize(
    ("text", "taps", "expected"),
    [
        ("Bryan Poe\nEva Poe", ["Bryan"], ["Bryan", "Eva"]),
        ("Մելիքյան Նարե\nԱբովյան Արև", ["Նարե"], ["Նարե", "Արև"]),
        ("Зуев Ян Ильич\nКим Ада Львовна", ["Ян"], ["Ян", "Ада"]),
        ("SMITH Ani\nLEE Davit", ["Ani"], ["Ani", "Davit"]),
        ("山田 太郎\n佐藤 花子", ["太郎"], ["太郎", "花子"]),
        ("Mary Jane\nJuan Pablo", ["Mary Jane"], ["Mary Jane", "Juan Pablo"]),
        ("Cy van der Berg\nAnn Smith\nBen K. Lee Jr.", ["Ann"], ["?", "Ann", "Ben"]),
        ("Name\nAnn Smith\nLee, Ben\nCy Poe", ["Ann"], ["Ann", "?", "Cy"]),
        ("Smith, Ann\nLee, Ben\nCy Poe", ["Ann"], ["Ann", "Ben", "?"]),
        ("Butterflies\nAni Lee\nBen Poe", ["Ani"], ["?", "Ani", "Ben"]),
        ("Apellidos y nombre\nPaz Gil María José\nRuiz Gil Ana", ["Ana"], ["?", "Ana"]),
        ("Full name,Surname\nAnn Smith,Smith\nBen Lee,Lee", ["Ann"], ["Ann", "Ben"]),
        ("Ann Lee\nJoe Room\nJulia Child\nMax Mean", ["Ann"], ["Ann", "Joe", "Julia", "Max"]),
        ("Emma Fox <e@x.org>; Noah Lee <n@x.org>; Ava Wu <a@x.org>", ["Emma"], ["Emma", "Noah", "Ava"]),
        ("Petrosyan\tAni\nPoe\tMary Jane", ["Ani"], ["Ani", "Mary Jane"]),
        ("Mia, Tom", [EACH], ["Mia", "Tom"]),
        ("Poe, Tom", ["Tom"], ["Tom"]),
        ("Tom Hill\tAmy Wu\nSam Poe\tUna Lee", [EACH, "Tom"], ["Tom", "Sam", "Amy", "Una"]),
    ],
)
def test_anything_else_is_asked_and_a_row_that_does_not_fit_is_marked(text, taps, expected):
    assert names_in(text, *taps) == expected


@pytest.mark.parametrize("save", [workbooks.xlsx, workbooks.xls, workbooks.ods])
def test_hidden_rows_are_left_out_and_counted(save):
    book = save({"3B": [["First name"], ["Nell"], [], ["Otto"], ["Una"], ["Ilse"]]}, hidden_rows=[2, 3, 5])

    assert (names_in(book), opened(book).hidden_rows) == (["Otto", "Ilse"], 2)


@pytest.mark.parametrize(
    ("text", "saying"),
    [
        ("role,givenName\nstudent,Nell\nteacher,Gail\nstudent,Otto", "role: teacher"),
        ("First name,Enrolment status\nNell,On roll\nGail,Withdrawn\nOtto,", "status: Withdrawn"),
        ("enabledUser,givenName\ntrue,Nell\nfalse,Gail\ntrue,Otto", "enabledUser: false"),
        ("Имя;Статус\nNell;учится\nGail;выбыла\nOtto;учится", "выбыла"),
        ("Nell,Student\nGail,Teacher\nOtto,Student", "Teacher"),
        ("Nell\nGail (teacher)\nOtto", "teacher"),
    ],
)
def test_someone_who_is_no_pupil_is_left_out_with_the_reason(text, saying):
    assert names_in(text) == ["Nell", "Otto"]
    assert saying in read(text)[1].note


def test_a_contact_or_a_hand_is_no_reason_to_leave_a_child_out():
    assert names_in("First name,Surname,Contact type,Hand\nNell,Parent,Parent,left") == ["Nell"]


@pytest.mark.parametrize(
    "text",
    [
        "Class 3B\nAni\nBen\nCy",
        "Mrs Smith\nAni\nBen\nCy",
        "Butterflies\n\nAni\nBen\nCy",
        "Butterflies\n1. Ani\n2. Ben\n3. Cy",
        "Girls\nAni\nBoys:\nBen\nCy\nTotal: 3",
        "Student names\n2026-27\nNo,Name\n1,Ani\n2,Ben\nPage 2\nNo,Name\n3,Cy",
        "Teacher name:,Ann Gray\nRoom:,4\nFirst name,Age\nAni,8\nBen,8\nCy,9\nAverage,8.3",
        'Student,ID\n    Points Possible,\n"Lee, Ani",1\n"Poe, Ben",2\n"Fox, Cy",3\n"Student, Test",4',
        "Last name,First name\nLee,Ani\nPoe,Ben\nFox,Cy\nTotal,three",
        "Etunimi,Ikä\nAni,8\nBen,8\nCy,9",
        "3-րդ դասարանի ցուցակ\nAni\nBen\nCy\nԸնդամենը 3",
    ],
)
def test_no_heading_or_title_is_proposed(text):
    assert names_in(text) == ["Ani", "Ben", "Cy"]


@pytest.mark.parametrize(
    ("text", "row", "saying"),
    [
        ('Name\nAni\nBen\n"Lee, Sam"', 4, "Which part"),
        ("Ann\nName\nBo\nCy", 1, "looks like a title"),
        ("Ann\n\nBo\nCy\nDi", 1, "looks like a title"),
        ("Ani\nYear 4\nSam", 2, "looks like a title"),
        ("First name,Last name\nAni,S\n,Lee", 3, "no name in this row"),
    ],
)
def test_a_doubt_is_noted_on_its_row(text, row, saying):
    first = next(entry for entry in read(text) if entry.note)

    assert (first.row, saying in first.note) == (row, True)


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (b"Bo," * 9000 + b"Ann", "500 names"),
        (b"Ani\n" * 501, "500 names"),
        (b"\n,\n", "no names"),
        (b"", "no names"),
        (b"First name,Last name,Born", "no names"),
        (b"1,2026-01-01\n2,2026-01-02", "no names"),
        (
            b"Dear families, this is a long letter about the trip that we will all take together next week.",
            "not a list",
        ),
        (b'Ani\n"Sam\nAl\nBo\nCy\n', "Row 2"),
        (b"%PDF-1.7\nobj\nendobj", "not a list"),
        (b"\x89PNG\r\n\x1a\n" + bytes(range(256)), "not a list"),
        (b"<!DOCTYPE html>\n<p>\nHello", "not a list"),
        (b'{\n"name": "Ani"}', "not a list"),
        (b"<html><TABLE><tr><td>Ani", "really a web page"),
        (b"PK\x03\x04", "damaged"),
        (zipped(é="x").replace("é".encode(), b"\xff\xff"), "damaged"),
        (zipped(letter="Dear families"), "not a workbook"),
        (zipped(sheet=" " * (workbook.LARGEST_UNPACKED + 1)), "over 20 MiB"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_what_cannot_be_read_says_why(content, saying):
    with refused("invalid", saying):
        read(content)


@pytest.mark.parametrize("corner", ["XFD1048576", "BZ1048576"])
def test_one_cell_in_the_far_corner_does_not_take_the_servers_memory(corner):
    book = openpyxl.Workbook()
    book.active["A1"], book.active[corner] = "Ani", "x"

    with refused("invalid", "too many cells"):
        read(workbooks.saved(book))


@pytest.mark.parametrize(
    "repeats",
    [
        {"rows": 1000, "columns": 16_384},
        {"rows": 1_048_576, "columns": 16_384},
        {"rows": 10**9, "columns": 1},
        {"rows": 1000, "columns": 100, "sheets": 9},
        {"rows": 1000, "columns": 100, "text": "Ani " * 100},
    ],
    ids=["wide", "full", "endless", "many sheets", "long cells"],
)
def test_repeated_cells_are_refused_by_their_count_before_time_or_memory_runs_out(repeats):
    content = workbooks.repeating_ods(**repeats)

    reader = subprocess.run([sys.executable, "-P", workbook.__file__, "1001", "100"], input=content)

    assert reader.returncode == workbook.TOO_LARGE
    with refused("invalid", "too many cells"):
        read(content)


def test_repeated_cells_within_the_limits_are_read():
    assert len(read(workbooks.repeating_ods(rows=30, columns=1))) == 30
    with refused("invalid", "500 names"):
        read(workbooks.repeating_ods(rows=1_000_000, columns=1))


@pytest.mark.parametrize("save", [workbooks.xlsx, workbooks.xls])
def test_a_list_away_from_the_corner_keeps_its_row_numbers_and_columns(save):
    [sheet] = sheets.of_file(save({"Class": [[], [], [None, None, "Ani"], [], [None, None, None, "Sam"]]}))

    assert sheet.rows == [(3, ["", "", "Ani"]), (5, ["", "", "", "Sam"])]


def test_five_hundred_is_fine():
    assert len(read("Name\n" + "Ani\n" * 500)) == 500


@given(
    st.binary()
    | st.text('Aa Ն,;\t"\r\n\0.1:(-王').map(str.encode)
    | st.text(st.sampled_from("Ab ,\n")).map(lambda text: f"Name,Surname\n{text}")
)
def test_any_bytes_give_names_or_a_refusal(content):
    try:
        sheet = opened(content)
        chosen = layout.find(sheet)
        ways = [chosen, *(way for _words, way in layout.question(sheet, chosen)[1])]
        found = [entries.read(sheet, way, {}) for way in ways]
    except Refusal as refusal:
        found = [refusal] if refusal.code == "invalid" else []

    assert found


@pytest.mark.parametrize(
    ("content", "tap", "names"),
    [
        ("Smith J\nJones A\nBrown K", "Smith J", ["Smith J", "Jones A", "Brown K"]),
        ("Ա.Ա.Հ.\nԱնի Սարգսյան Արամի\nԴավիթ Պետրոսյան Կարենի", "Անի", ["Անի", "Դավիթ"]),
    ],
)
def test_initials_do_not_say_which_part_is_the_first_name(content, tap, names):
    assert names_in(content, tap) == names


@pytest.mark.parametrize(
    ("wider", "names"), [("Student,,Parent,", ["Mia", "Tom"]), ("Parent,,Student,", ["Karen", "David"])]
)
def test_a_parents_columns_under_the_same_headings_are_passed_over(wider, names):
    rows = "First name,Last name,First name,Last name\nMia,Lee,Karen,Lee\nTom,Fox,David,Fox"

    assert names_in(f"{wider}\n{rows}") == names


@pytest.mark.parametrize(
    ("content", "noted"),
    [
        ("First name,Role\nMia,Student\nTom,Student\nPat,Librarian\nAnn,Student", ["Pat"]),
        ("First name,Preferred name\nMia,None\nTom,Tom\nAnn,\nBob,Bob", ["None"]),
    ],
)
def test_an_unknown_role_or_another_preferred_name_gets_a_note(content, noted):
    assert [each.first for each in read(content) if each.note] == noted
