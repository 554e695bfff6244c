import pytest
from hypothesis import given
from hypothesis import strategies as st

from games.accounts.groups import class_list
from games.lib.refusals import Refusal
from tests.support.refusals import refused

TABLE = [
    ["No", "Last name", "First name"],
    ["1", "Sargsyan", "Անի"],
    ["2", "Lee", "Sam"],
    ["3", "O'Neil", "Sam"],
]
NAMES = ["Անի", "Sam L", "Sam O"]


def names_in(entries):
    return [entry.name for entry in entries if entry.name]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
@pytest.mark.parametrize("delimiter", [",", ";", "\t"])
def test_however_it_was_saved(encoding, line_end, delimiter):
    rows = [["Class 3B, autumn"], [""] * 3, *TABLE[:2], [], *TABLE[2:], [""] * 3]
    text = line_end.join(delimiter.join(f'"{cell}"' if "," in cell else cell for cell in row) for row in rows)

    entries = class_list.read_file(text.encode(encoding))

    assert names_in(entries) == NAMES
    assert [entry.row for entry in entries] == [1, 4, 6, 7]


@pytest.mark.parametrize(
    "pasted",
    [
        "Ani\nDavit\nMary Jane",
        "  Ani \n\n Davit\t\nMary\u00a0Jane\n",
        "1. Ani\n2) Davit\n• Mary Jane",
        "Ani, Davit, Mary Jane",
        "# Exported today\nName,Vorname\nX,Ani\nY,Davit\nZ,Mary Jane",
        "Name\nAni\nDavit\nMary Jane\nTotal: 3",
        "Class 3B\nAni\nDavit\nMary Jane",
        "sep=;\n7;Ani;ani@example.org\n8;Davit;d@example.org\n9;Mary Jane;",
        "Ազգանուն\tԱնուն\nX\tAni\nY\tDavit\nZ\tMary Jane",
    ],
)
def test_however_it_was_typed(pasted):
    assert names_in(class_list.read(pasted)) == ["Ani", "Davit", "Mary Jane"]


@pytest.mark.parametrize(
    ("content", "row", "saying"),
    [
        (b"Ani\nSam\nani", 3, "Row 1 has the same name"),
        (b"Lee,Sam\nCole,Ann", 1, "no heading"),
        (b'Name\nAni\n"Lee, Sam"', 3, "last name, then the first"),
        (b"Anna\nBen, Mia\nLiam", 2, "more in it"),
        (b"Butterflies\n\nAnna\nBen", 1, "If it is a title"),
        (b"Year 4\nAni\nSam", 1, "looks like a title"),
        (b"First name,Last name\nAni,S\n,Lee", 3, "no name in this row"),
        ("Ani\nZoë".encode("cp1252"), 2, "not UTF-8"),
    ],
)
def test_a_guess_is_noted_on_its_row(content, row, saying):
    first = next(entry for entry in class_list.read_file(content) if entry.note)

    assert (first.row, saying in first.note) == (row, True)


@pytest.mark.parametrize(
    ("content", "saying"),
    [
        (b"list," * 9000 + b"Ann", "500 names"),
        (b"PK\x03\x04", "not a CSV"),
        (b"\n,\n", "no names"),
        (b"Ani\n" * 501, "500 names"),
        (b'Ani\n"Sam\nAl\nBo\nCy\n', "Row 2"),
    ],
)
def test_what_cannot_be_read_says_why(content, saying):
    with refused("invalid", saying):
        class_list.read_file(content)


def test_five_hundred_is_fine():
    assert len(class_list.read("Name\n" + "Ani\n" * 500)) == 500


@given(st.binary() | st.text('Aa Ն,;\t"\r\n\0.1:').map(str.encode))
def test_any_bytes_give_names_or_a_refusal(content):
    try:
        entries = class_list.read_file(content)
    except Refusal as refusal:
        entries = [refusal] if refusal.code == "invalid" else []

    assert entries
