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
        "x" * 40,
        "Gal·la",
        "Mara J. Quill",
        "J.R. St.John",
        "Mª José",
        "Mohit Lerner",
        "MohitLerner",
        "Alf Uckfield",
        "Pupil 455",
        "Ass'ad",
        "O´Neil",
        "Kaʻiulani",
        "Nguyễn Thị Minh Khai",
        "Ọláọlúwa",
        "Maria de los Ángeles Fernández García",
        "Տաթևիկ",
        "Անի S",
        "林",
        "Amy陈",
        "ジョン・スミス",
        "葛\U000e0100城",
        "ג׳ורג׳",
        "محمد\u200cرضا",
        "ශ්\u200dරියා",
        "র\u200d্যাচেল",
        "ကျော်စွာ",
        "လျှို့",
        "བསྟན་འཛིན",
        "น้ำฝน",
        "வெங்கடநரசிம்மராஜுவாரிபேட்டா ஸ்ரீநிவாசன்",
    ],
)
def test_ordinary_names_are_fine(name):
    assert names.validate(names.tidy(name)) is None


@pytest.mark.parametrize(
    ("name", "saying"),
    [
        ("A", "2 to 40"),
        ("x" * 41, "2 to 40"),
        ("An\u200di", "invisible"),
        ("Ani\u200c", "invisible"),
        ("Ani\ufe0f", "invisible"),
        ("राम\u200d", "invisible"),
        ("رضا\u200c", "invisible"),
        ("ශ්\u200d\u200dරි", "invisible"),
        ("Ax\u0301\u0302\u0303\u0304", "only letters"),
        ("sweets.example", "web address"),
        ("X.COM", "web address"),
        ("MrHitler88", "unkind"),
        ("Idiot's Pal", "unkind"),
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
    [
        ("ԱՆՆԱ", "աննա"),
        ("Zoe\u0308", "zoë"),
        (" Ani  B ", "ani b"),
        ("O’Neil", "o'neil"),
        ("Արև", "ԱՐԵՒ"),
        ("Տաթևիկ", "ՏԱԹԵՎԻԿ"),
        ("İrem", "irem"),
        ("Пётр", "петр"),
        ("Kaʻiulani", "ka'iulani"),
        ("Işıl", "IŞIL"),
        ("Νίκος", "ΝΙΚΟΣ"),
        ("Strauß", "STRAUSS"),
        ("ნინო", "ᲜᲘᲜᲝ"),
        ("O´Neil", "O'NEIL"),
        ("علی\u200cرضا", "علیرضا"),
    ],
)
def test_spellings_of_one_name_share_a_key(one, other):
    assert names.caseless_key(one) == names.caseless_key(other)


@given(st.text(st.characters(categories=["L", "M", "Nd", "Zs"])))
def test_a_key_is_its_own_key(typed):
    assert names.key(names.key(typed)) == names.key(typed)


@given(st.text(st.characters(categories=["Lu", "Ll"], max_codepoint=0x1EFF), max_size=8).map(names.tidy))
def test_any_name_is_the_same_in_capitals(name):
    assert names.caseless_key(name.upper()) == names.caseless_key(name) == names.caseless_key(name.lower())


@pytest.mark.parametrize("name", ["Տաթևիկ", "น้ำฝน", "Mª José"])
def test_tidying_keeps_a_letter_whole(name):
    assert names.tidy(name) == name


@pytest.mark.parametrize(
    "name",
    [
        "Mrs. Smith's class",
        "Year 3/4",
        "Room A55",
        "Class 4 (2026)",
        "5",
        "4-րդ «Ա»",
        "3º B",
        "Mum & Dad",
        "Owls ❤️",
    ],
)
def test_groups_have_ordinary_names(name):
    assert names.validate_group_name(name) is None


@pytest.mark.parametrize(
    ("name", "saying"), [("...", "one letter"), ("\u202e3B", "invisible"), ("The idiot class", "unkind")]
)
def test_other_groups_are_told_why(name, saying):
    with pytest.raises(ValidationError, match=saying):
        names.validate_group_name(name)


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
