from django import forms
from django.utils.translation import gettext_lazy as _
from pydantic import ValidationError

from games.lib.refusals import broken_form
from games.puzzles import collection
from games.puzzles.schemas import PuzzleActions
from games.screens.forms import ScreenCodeForm
from games.web.buttons import ButtonForm


class SolutionForm(ButtonForm):
    actions = forms.JSONField()
    then = forms.ChoiceField(
        required=False, choices=[(page, page) for page in ("puzzles", "journey", "home")]
    )

    def clean_actions(self) -> object:
        try:
            return PuzzleActions(actions=self.cleaned_data["actions"]).actions
        except ValidationError:
            raise broken_form() from None


class ShowPuzzleForm(ScreenCodeForm):
    number = forms.IntegerField(
        label=_("Puzzle number"), min_value=1, max_value=len(collection.all_puzzles())
    )
