from django import forms
from django.utils.translation import gettext_lazy as _

from games.web.forms.buttons import ButtonForm, Number


class PairForm(forms.Form):
    code = forms.CharField(
        label=_("The code on the big screen"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    match = forms.CharField(required=False)
    group = Number()
    tournament = forms.CharField(required=False)


class UnpairForm(ButtonForm):
    unpair = Number()
