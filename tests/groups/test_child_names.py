import pytest

from games.accounts import names
from games.accounts.models import Player
from games.groups.class_list import child_names
from games.groups.class_list.entries import Entry
from games.groups.models import Group, Role

pytestmark = pytest.mark.django_db


def proposed(listed, members=()):
    """Each child is "First/Surname". One who is a member gives "=", and a question gives "?"."""
    group = Group.objects.create(name="3B")
    for number, name in enumerate(members):
        child = Player.objects.create(name=f"Login {number}", name_in_group=name, managed_by=group)
        group.memberships.create(player=child, role=Role.CHILD)
    entries = [Entry(row, 0, text, *text.split("/")) for row, text in enumerate(listed, 1)]
    found = child_names.propose(group, entries, {})
    return ["=" if each.is_a_member else "?" if each.needs_an_answer else each.name for each in found]


@pytest.mark.parametrize(
    ("surnames", "initials"),
    [
        (["Álvarez", "Özdemir"], ["Á", "Ö"]),
        (["Garcia", "Gomez", "Lee"], ["Ga", "Go", "L"]),
        (["de la Cruz", "Լոռեցյան"], ["C", "Լ"]),
        (["Li", "Lo"], ["L", "L 2"]),
        (["Fagin", "Farley"], ["F", "F 2"]),
        (["Assaf", "Astor"], ["A", "A 2"]),
        (["Poole", "Porter"], ["P", "P 2"]),
        (["Howe", "Hale"], ["H", "Ha"]),
    ],
)
def test_namesakes_get_initials_that_spell_nothing(surnames, initials):
    assert proposed([f"Eva/{each}" for each in surnames]) == [f"Eva {each}" for each in initials]


def test_a_number_leaves_no_stump_of_a_word():
    assert names.numbered("Maximiliana Bartholomea Yasmin Assaf", 2) == "Maximiliana Bartholomea Yasmin 2"


def test_ian_and_lan_can_share_a_class():
    assert proposed(["Ian", "Lan", "lan"]) == ["Ian", "Lan", "lan 2"]


@pytest.mark.parametrize(
    ("members", "listed", "expected"),
    [
        (["Nell", "José"], ["NELL", "Jose", "Una"], ["=", "=", "Una"]),
        (["Nell", "Otto"], ["Nell", "Otto", "Al", "Bo", "Cy"], ["=", "=", "Al", "Bo", "Cy"]),
        (["Nell", "Otto", "Una"], ["Nell/Gray"], ["?"]),
        (["Nell", "Otto"], ["Nell/Poe", "Otto/Hale", "Nell/Gray"], ["?", "=", "?"]),
        (["Nell", "Nell G", "Otto"], ["Nell/Poe", "Otto/Hale", "Nell/Gray"], ["=", "=", "="]),
        (["Nell P", "Nell G"], ["Nell/Poe", "Nell/Gray", "Nell/Fox"], ["=", "=", "Nell F"]),
        (["Nell P", "Nell G"], ["Nell/Poe", "Nell/Gray", "Nell/Gil"], ["=", "?", "?"]),
        (["Nell P", "Nell G"], ["Nell/Fox"], ["Nell F"]),
        (["Nell", "Nell 2", "Otto"], ["Nell", "Nell", "Otto"], ["=", "=", "="]),
        (["Sam F", "Sam F 2"], ["Sam/Fagin", "Sam/Farley"], ["=", "="]),
        (["Mary Jane", "Otto"], ["Mary", "Mary Jane", "Otto"], ["Mary", "=", "="]),
    ],
)
def test_a_list_sent_again_adds_only_newcomers_and_asks_when_in_doubt(members, listed, expected):
    assert proposed(listed, members) == expected
