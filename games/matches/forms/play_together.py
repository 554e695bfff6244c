"""Choosing who plays together at one screen."""

from collections.abc import Sequence

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.bots import LEVELS
from games.matches.domain.table import MOST_AT_A_DEVICE
from games.web.buttons import Pressed


class PlayTogetherForm(forms.Form):
    players = forms.TypedMultipleChoiceField(coerce=int, required=False)
    bots = forms.TypedChoiceField(
        label=_("Bots"),
        choices=[(each, each) for each in range(4)],
        coerce=int,
        widget=forms.RadioSelect,
        help_text=_("A slap race needs three at the table."),
    )
    level = forms.ChoiceField(
        label=_("How well the bots play"),
        choices=list(zip(LEVELS, (_("Easy"), _("Medium"), _("Hard")), strict=True)),
        widget=forms.RadioSelect,
    )
    open_hands = forms.BooleanField(
        label=_("Play with open hands"),
        help_text=_("For the very young: no curtain between turns."),
        required=False,
    )
    invite = Pressed()

    def __init__(self, data: QueryDict | None, players: Sequence[Viewer], *, open_hands: bool) -> None:
        everyone = [each.pk for each in players] if len(players) <= MOST_AT_A_DEVICE else []
        initial = {
            "players": everyone,
            "bots": int(len(players) < 3),
            "level": LEVELS[0],
            "open_hands": open_hands,
        }
        super().__init__(data, initial=initial)
        self._players = players
        self.fields["players"].choices = [(each.pk, each.player.shown_name) for each in players]  # type: ignore[attr-defined]

    @property
    def faces(self) -> list[tuple[Player, bool]]:
        chosen = set(map(str, self["players"].value() or ()))
        return [(each.player, str(each.pk) in chosen) for each in self._players]

    def clean_players(self) -> list[Viewer]:
        chosen = [each for each in self._players if each.pk in self.cleaned_data["players"]]
        if not 2 <= len(chosen) <= MOST_AT_A_DEVICE:
            raise forms.ValidationError(_("Tap two, three or four faces."))
        return chosen
