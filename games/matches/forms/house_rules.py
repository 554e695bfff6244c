from collections.abc import Mapping
from typing import Any, cast

from django import forms
from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine.house_rules import HOUSE_RULES, PRESETS, HouseRule


def number_radios(
    label: Any, choices: list[tuple[int, Any]], initial: int, **more: Any
) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, initial=initial, widget=forms.RadioSelect, **more
    )


def _field_for(rule: HouseRule) -> forms.Field:
    if rule.numbers:
        field: forms.Field = number_radios(
            _(rule.words), [(each, each) for each in rule.numbers], rule.default, required=False
        )
    else:
        field = forms.BooleanField(label=_(rule.words), required=False)
    field.widget.attrs["data-house-rule"] = True
    return field


class HouseRulesForm(forms.Form):
    """A preset, or each house rule by itself."""

    preset = forms.ChoiceField(
        label=_("House rules"),
        choices=[("classic", _("Classic")), ("quick", _("Quick")), ("wild", _("Wild")), ("own", _("My own"))],
        initial="classic",
        required=False,
        widget=forms.RadioSelect,
        help_text=_(
            "Quick deals five cards, which suits a match over days. Wild turns on every special rule."
        ),
    )

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.fields |= {name: _field_for(rule) for name, rule in HOUSE_RULES.items()}

    @staticmethod
    def showing_rules(rules: engine.Rules) -> dict[str, object]:
        return {"preset": next((name for name, each in PRESETS.items() if each == rules), "own"), **rules}

    def rules(self) -> engine.Rules:
        chosen = self.cleaned_data
        if chosen.get("preset") != "own":
            return PRESETS[chosen.get("preset") or "classic"]
        return unusual_rules(chosen)


def unusual_rules(chosen: Mapping[str, object]) -> engine.Rules:
    changed = [name for name, rule in HOUSE_RULES.items() if chosen.get(name) not in (None, "", rule.default)]
    return cast(engine.Rules, {name: chosen[name] for name in changed})
