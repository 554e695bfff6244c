"""The host's choices in the waiting room. Each is a button of its own, and takes effect at once."""

from collections.abc import Mapping
from typing import Any, NamedTuple

from django import forms
from django.http import QueryDict
from msgspec.structs import replace

from games.accounts.viewers import Viewer
from games.engine.house_rules import HOUSE_RULES, PRESETS
from games.lib.refusals import broken_form
from games.matches.domain import seating
from games.matches.domain.table import Options, Table
from games.matches.forms.house_rules import unusual_rules
from games.matches.forms.table_options import OptionsForm, group_in, option_for


class Button(NamedTuple):
    value: str
    label: str
    is_chosen: bool


class Question(NamedTuple):
    name: str
    field: forms.Field
    buttons: list[Button]
    is_switch: bool = False


class Choice(NamedTuple):
    name: str
    value: Any

    @classmethod
    def read(cls, sent: QueryDict, viewer: Viewer) -> "Choice":
        form = OptionsForm(sent, viewer=viewer)
        named = [name for name in form.fields if name in sent]
        if len(named) != 1 or not sent[named[0]] or named[0] in form.errors or sent.get("preset") == "own":
            raise broken_form()
        return cls(named[0], form.cleaned_data[named[0]])

    @property
    def group(self) -> int | None:
        return group_in(self.value) if self.name == "visibility" else None

    def applied_to(self, options: Options) -> Options:
        if self.name == "preset":
            chosen = replace(options, rules=PRESETS[self.value])
        elif self.name in HOUSE_RULES:
            chosen = replace(options, rules=unusual_rules({**options.rules, self.name: self.value}))
        elif self == ("pace", "async") and not (options.rules or options.rated):
            # A full-length match at one move a day would take weeks.
            chosen = replace(options, pace="async", rules=PRESETS["quick"])
        elif self == ("rated", True) and (options.pace, options.rules) == ("async", PRESETS["quick"]):
            # Those rules came with the pace, and a rated match has none.
            chosen = replace(options, rated=True, rules=PRESETS["classic"])
        else:
            chosen = replace(options, **option_for(self.name, self.value))
        if chosen.rated and chosen.rules:
            raise seating.not_ratable()
        return chosen


def questions(table: Table, viewer: Viewer) -> dict[str, Any]:
    """For the page. Each pace has its own clock, and only the chosen one is asked about."""
    shown = {name: rule.default for name, rule in HOUSE_RULES.items()} | OptionsForm.showing(table)
    fields = OptionsForm(viewer=viewer).fields
    del fields["turn_hours" if table.is_live else "turn_seconds"]
    asked = [_question(name, field, shown) for name, field in fields.items()]
    return {
        "questions": [each for each in asked if each.name not in HOUSE_RULES],
        "rule_questions": [each for each in asked if each.name in HOUSE_RULES],
        "has_own_rules": shown["preset"] == "own",
    }


def _question(name: str, field: forms.Field, shown: Mapping[str, object]) -> Question:
    if not isinstance(field, forms.ChoiceField):
        is_on = bool(shown[name])
        return Question(name, field, [Button(str(not is_on), str(field.label), is_on)], is_switch=True)
    buttons = [
        Button(str(value), str(label), str(value) == str(shown[name]))
        for value, label in field.widget.choices
        if value != "own"
    ]
    return Question(name, field, buttons)
