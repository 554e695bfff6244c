from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.buttons import Number


class ScreenCodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on the big screen"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )

    def __init__(self, data: Any, *, has_a_screen: bool, **options: Any) -> None:
        super().__init__(data, **options)
        if has_a_screen:
            self.fields["code"].required = False
            self.fields["code"].help_text = _("Leave it empty for the screen that you are using already.")


class PairForm(ScreenCodeForm):
    match = forms.CharField(required=False)
    group = Number()
    tournament = forms.CharField(required=False)
