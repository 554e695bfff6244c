"""A rule that is added to the registry reaches the form, the API and the words, with no other edit."""

import pytest
from django.http import QueryDict

from games.accounts import viewers
from games.accounts.models import Player
from games.engine import house_rules
from games.matches import schemas
from games.matches.domain.table import Options
from games.matches.forms.table_choice import Choice
from games.web.templatetags.art import rules_in_words


@pytest.mark.django_db
@pytest.mark.parametrize(
    ("rule", "sent", "value", "words"),
    [
        (house_rules.HouseRule("Jokers are in"), "True", True, "Jokers are in"),
        (house_rules.HouseRule("Jokers", 2, range(5)), "0", 0, "Jokers: 0"),
    ],
)
def test_the_form_and_the_words_follow(monkeypatch, rule, sent, value, words):
    monkeypatch.setitem(house_rules.HOUSE_RULES, "jokers", rule)
    [host] = viewers.of_each([Player.objects.create(name="Host").pk])

    rules = Choice.read(QueryDict(f"jokers={sent}"), host).applied_to(Options()).rules

    house_rules.check(rules)
    assert (rules, rules_in_words(rules)) == ({"jokers": value}, [words])


def test_the_api_takes_every_rule_with_its_default():
    assert schemas.HouseRules().model_dump() == {
        name: rule.default for name, rule in house_rules.HOUSE_RULES.items()
    }
