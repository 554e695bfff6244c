from datetime import date

from django import forms
from django.utils import timezone
from django.utils.translation import gettext_lazy as _

from games import engine
from games.results import history
from games.web.buttons import ButtonForm, Number

_ANY = ("", _("Any"))


class FilterForm(forms.Form):
    opponent = forms.CharField(label=_("Opponent"), required=False)
    result = forms.ChoiceField(
        label=_("Result"),
        required=False,
        choices=[_ANY, ("won", _("Won")), ("lost", _("Lost")), ("unfinished", _("Not finished"))],
    )
    pace = forms.ChoiceField(
        label=_("Pace"), required=False, choices=[_ANY, ("live", _("Live")), ("async", _("Over days"))]
    )
    seats = forms.TypedChoiceField(
        label=_("Players"),
        required=False,
        coerce=int,
        choices=[_ANY, *((number, number) for number in range(engine.MIN_SEATS, engine.MAX_SEATS + 1))],
    )
    since = forms.DateField(label=_("From"), required=False, widget=forms.DateInput({"type": "date"}))
    until = forms.DateField(label=_("Until"), required=False, widget=forms.DateInput({"type": "date"}))

    def filters(self) -> history.Filters:
        """A field with an error is shown as such, and filters nothing."""
        self.is_valid()
        chosen = {name: value for name, value in self.cleaned_data.items() if value}
        return history.Filters(search=chosen.pop("opponent", None), **chosen)


class LeaderboardForm(ButtonForm):
    group = Number()


class TermForm(forms.Form):
    term_began_on = forms.DateField(
        label=_("The term began on"),
        required=False,
        widget=forms.DateInput({"type": "date"}, "%Y-%m-%d"),
        help_text=_("Leave it empty for terms that begin in January, May and September."),
    )

    def clean_term_began_on(self) -> date | None:
        day: date | None = self.cleaned_data["term_began_on"]
        if day and not date(2000, 1, 1) <= day <= timezone.localdate():
            raise forms.ValidationError(_("Choose today, or a day not long before."))
        return day
