import pytest
from django.core.exceptions import ValidationError
from hypothesis import given
from hypothesis import strategies as st

from games.accounts import names


@pytest.mark.parametrize("name", ["Al", "Anne-Marie", "O’Neil", "Ani 2", "Աննա", "Zoë", "प्रिया", "x" * 24])
def test_ordinary_names_are_fine(name):
    assert names.validate(names.tidy(name)) is None


@pytest.mark.parametrize(
    ("name", "saying"),
    [("A", "2 to 24"), ("x" * 25, "2 to 24"), ("a/b", "only letters"), ("12", "one letter")],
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
