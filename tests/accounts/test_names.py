import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from games.accounts import names


@pytest.mark.parametrize(
    "name",
    [
        "Al",
        "Anne-Marie",
        "O’Neil",
        "Ani 2",
        "Աննա",
        "Zoë",
        "प्रिया",
        "さくら山田",
        "Cassie",
        "Scunthorpe",
        "Sussex Sam",
        "Nazim",
        "Dickens",
        "Anas S",
        "Titus",
        "x" * 24,
    ],
)
def test_ordinary_names_are_fine(name):
    assert names.validate(names.tidy(name)) is None


@pytest.mark.parametrize(
    ("name", "saying"),
    [
        ("A", "2 to 24"),
        ("x" * 25, "2 to 24"),
        ("a/b", "only letters"),
        ("12", "one letter"),
        ("An\u200bi", "invisible"),
        ("Ani\u3164", "invisible"),
        ("An\u034fi", "invisible"),
        ("\u202eAni", "invisible"),
        ("Аnna", "one alphabet"),
        ("Big Idiot", "unkind"),
        ("BigLoser7", "unkind"),
        ("1d10t", "unkind"),
        ("s h i t", "unkind"),
        ("Հիմար", "unkind"),
    ],
)
def test_other_names_are_told_why(name, saying):
    with pytest.raises(ValidationError, match=saying):
        names.validate(names.tidy(name))


@pytest.mark.parametrize(
    ("one", "other"),
    [("ԱՆՆԱ", "աննա"), ("Zoe\u0308", "zoë"), (" Ani  B ", "ani b"), ("O’Neil", "o'neil"), ("Արև", "ԱՐԵՒ")],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert names.key(one) == names.key(other)


@given(st.text(st.characters(categories=["L", "M", "Nd", "Zs"])))
def test_a_key_is_its_own_key(typed):
    assert names.key(names.key(typed)) == names.key(typed)


@pytest.mark.parametrize(
    ("one", "other"),
    [("Coco", "Сосо"), ("Bill", "BiII"), ("Tom", "Torn"), ("BOB", "B0B"), ("Ann Lee", "Ann-Lee")],
)
def test_look_alikes_share_a_skeleton(one, other):
    assert names.skeleton(one) == names.skeleton(other)


@pytest.mark.parametrize(
    ("one", "other"), [("Ian", "Lan"), ("Ali", "All"), ("Zoë", "Zoe"), ("Ani 2", "Ani 3"), ("Անի", "Անա")]
)
def test_different_names_do_not(one, other):
    assert names.skeleton(one) != names.skeleton(other)


def test_names_that_claim_to_be_staff():
    claims = ["Admin", "The M0DERATOR", "ADMlN 2", "Swap Site", "Badminton", "Stafford"]

    assert [names.claims_to_be_staff(name) for name in claims] == [True] * 4 + [False] * 2
