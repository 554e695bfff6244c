from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.accounts.viewers import Viewer
from games.groups.access import managed_groups
from games.matches.domain.table import Options
from games.matches.forms.house_rules import HouseRulesForm, number_radios
from games.tournaments.models import Tournament


class TournamentForm(HouseRulesForm):
    group = forms.TypedChoiceField(
        label=_("Who plays?"), coerce=int, empty_value=None, required=False, widget=forms.RadioSelect
    )
    pace = forms.ChoiceField(
        label=_("When do you play?"),
        choices=[("live", _("Live, right now")), ("async", _("Over days"))],
        initial="live",
        widget=forms.RadioSelect,
    )
    rounds = number_radios(_("Rounds"), [(number, number) for number in range(1, 9)], 4)
    round_minutes = number_radios(
        _("Minutes for a round"),
        [(3, 3), (5, 5), (8, 8), (12, 12), (0, _("No clock"))],
        5,
        help_text=_("When time is up, the fewest cards wins."),
    )
    final = forms.BooleanField(label=_("End with a final for the best four"), initial=True, required=False)

    def __init__(self, *args: Any, organiser: Viewer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["group", "pace", "rounds", "round_minutes", "final"])
        self.fields["preset"].initial = "quick"
        self.fields["preset"].help_text = _("Quick deals five cards. Wild turns on every special rule.")
        groups = managed_groups(organiser)
        choices = [*((group.pk, group.name) for group in groups), ("", _("Anyone with the code"))]
        self.fields["group"].choices, self.fields["group"].initial = choices, choices[0][0]  # type: ignore[attr-defined]

    def tournament(self) -> Tournament:
        """Not yet stored. Until the form is valid, it has the defaults."""
        chosen = (
            self.cleaned_data
            if self.is_valid()
            else {name: each.initial for name, each in self.fields.items()}
        )
        is_live = chosen["pace"] == "live"
        return Tournament(
            group_id=chosen["group"],
            rounds=chosen["rounds"],
            has_final=chosen["final"],
            is_live=is_live,
            turn_seconds=Options(pace=chosen["pace"]).turn_seconds,
            round_minutes=chosen["round_minutes"] or None if is_live else None,
            rules=self.rules() if self.is_valid() else {},
        )
