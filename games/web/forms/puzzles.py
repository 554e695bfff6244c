from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from games.lib.refusals import broken_form
from games.solo.puzzles import collection
from games.web.api.schemas import PuzzleActions
from games.web.forms.buttons import ButtonForm, Pressed
from games.web.forms.screens import ScreenCodeForm


class SolutionForm(ButtonForm):
    actions = forms.JSONField()
    then = forms.ChoiceField(required=False, choices=[(page, page) for page in ("puzzles", "home")])

    def clean_actions(self) -> object:
        try:
            return PuzzleActions(actions=self.cleaned_data["actions"]).actions
        except ValidationError:
            raise broken_form() from None


class ShowPuzzleForm(ScreenCodeForm):
    number = forms.IntegerField(
        label=_("Puzzle number"), min_value=1, max_value=len(collection.all_puzzles())
    )


class TakeDownForm(ButtonForm):
    take_down = Pressed()
