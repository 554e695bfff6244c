"""The tests' Postgres has the locale C, as the private one has."""

import pytest
from django.db import connection
from django.test import RequestFactory
from django.utils import translation

from games.accounts.actions import password_guesses
from games.accounts.models import Player, by_shown_name, with_name_like
from games.groups.models import Group
from games.lib import alphabets, readable_codes
from games.moderation.admin.desk import site
from games.moderation.models import LogEntry
from swapsite.errors import OperatorError
from swapsite.ops import startup

pytestmark = pytest.mark.django_db


def children(*names):
    group = Group.objects.create(name="3B")
    for number, name in enumerate(names):
        Player.objects.create(name=f"Login {number}", name_in_group=name, managed_by=group)
    return group


@pytest.mark.parametrize(
    ("language", "in_order"),
    [
        ("en", ["Álvaro", "ben", "Iñaki", "Inma", "Zoe", "Анна"]),
        ("es", ["Álvaro", "Inma", "Iñaki", "Zoe"]),
        ("ru", ["анна", "Ева", "Ёла", "Жанна", "Ben"]),
        ("hy", ["արամ", "Գոռ", "Ben"]),
    ],
)
def test_names_sort_in_the_readers_language(language, in_order):
    group = children(*reversed(in_order))

    with translation.override(language):
        assert [each.shown_name for each in group.children.order_by(by_shown_name())] == in_order
        assert alphabets.sorted_by(reversed(in_order), str) == in_order


@pytest.mark.parametrize(
    ("typed", "name"),
    [
        ("анна", "Анна"),
        ("արամ", "Արամ"),
        ("lucia", "Lucía"),
        ("LUCÍ", "Lucia"),
        ("ՏԱԹԵՎ", "Տաթևիկ"),
        ("петр", "Пётр"),
        ("lukasz", "Łukasz"),
        ("irem", "İrem"),
        ("o\u2019n\0", "O'Neil"),
    ],
)
def test_a_name_is_found_whatever_its_case_or_accents(typed, name):
    children(name, "Otto")

    assert [each.shown_name for each in Player.objects.filter(with_name_like(typed))] == [name]


@pytest.mark.parametrize("typed", ["%", "_", "\\"])
def test_a_search_has_no_wildcards(typed):
    children("Otto")

    assert not Player.objects.filter(with_name_like(typed))


def test_the_log_is_searched_in_any_alphabet():
    entry = LogEntry.objects.create(who="Анна", what="ban", why="por Lucía")

    found, _ = site.get_model_admin(LogEntry).get_search_results(None, LogEntry.objects.all(), "анна lucia")

    assert list(found) == [entry]


def test_a_name_logs_in_without_its_accents_unless_that_could_be_someone_else():
    jose = Player.objects.create(name="José")
    assert Player.objects.get_by_natural_key("jose") == jose

    Player.objects.create(name="Josè")
    assert (Player.objects.answering_to("Jose"), Player.objects.answering_to("josé")) == (None, jose)

    plain = Player.objects.create(name="Jose")
    assert Player.objects.get_by_natural_key("jose") == plain


def test_a_login_without_accents_uses_the_index():
    with connection.cursor() as cursor:
        cursor.execute("SET LOCAL enable_seqscan = off")

    assert "player_plain_name" in Player.objects.filter(name__plain="jose").explain()


def test_every_spelling_of_a_name_shares_one_allowance_of_guesses():
    Player.objects.create(name="José")
    request = RequestFactory().post("/")

    assert password_guesses.limits_for(request, "Jöse") == password_guesses.limits_for(request, "José")


def test_a_postgres_without_icu_is_refused_before_it_is_migrated():
    with connection.cursor() as cursor:
        cursor.execute('ALTER COLLATION "hy-x-icu" RENAME TO "gone"')

    with pytest.raises(OperatorError, match="lacks the ICU collation hy-x-icu"):
        startup.migrate()


def test_a_code_may_be_typed_in_letters_that_look_the_same():
    assert readable_codes.read("снк-МРТ хЗ7") == "CHKMPTX37"
