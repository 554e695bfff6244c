from datetime import date, timedelta
from typing import Any

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games.lessons.models import Lesson
from games.matches.forms.house_rules import HouseRulesForm, number_radios
from games.web.buttons import ButtonForm

_CHOICES = ["turn_seconds", "offers_hints", "deals_again", "table_size"]
FURTHEST_SUBSTITUTE = timedelta(days=60)


def _radios(label: Any, choices: dict[int, Any]) -> forms.TypedChoiceField:
    return forms.TypedChoiceField(
        label=label, choices=choices, coerce=int, empty_value=None, required=False, widget=forms.RadioSelect
    )


class LessonOptionsForm(HouseRulesForm):
    table_size = number_radios(
        _("Most children at a table"),
        [(number, number) for number in range(2, 7)],
        4,
        help_text=_("3 or 4 is best. With two there is no slap race."),
    )

    turn_seconds = _radios(_("Seconds for a turn"), {0: _("No clock"), 15: 15, 30: 30, 60: 60})
    offers_hints = _radios(_("The Hint button"), {1: _("On"), 0: _("Off")})
    deals_again = _radios(_("When a table ends"), {1: _("Deal its children again"), 0: _("Wait for me")})

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(_CHOICES)
        self.fields["preset"].help_text = _("Quick deals five cards. Wild turns on every special rule.")

    @classmethod
    def showing(cls, lesson: Lesson) -> "LessonOptionsForm":
        return cls(
            initial={name: int(getattr(lesson, name)) for name in _CHOICES} | cls.showing_rules(lesson.rules)
        )

    def choices(self) -> dict[str, int]:
        """One that was left out stays as it is."""
        return {name: value for name in _CHOICES if (value := self.cleaned_data[name]) is not None}


class _DateInput(forms.DateInput):
    input_type = "date"

    def __init__(self) -> None:
        super().__init__(format="%Y-%m-%d")


class SubstituteForm(forms.Form):
    day = forms.DateField(label=_("For which day?"), widget=_DateInput)

    def clean_day(self) -> date:
        day: date = self.cleaned_data["day"]
        if not timedelta() <= day - timezone.localdate() <= FURTHEST_SUBSTITUTE:
            raise forms.ValidationError(_("Choose today, or one of the next 60 days."))
        return day


class SinceForm(ButtonForm):
    since = forms.DateField(label=_("Lessons since"), required=False, widget=_DateInput)
