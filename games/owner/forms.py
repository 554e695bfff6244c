"""The first start, and the owner's page."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts.forms.allauth import SignupForm
from games.accounts.models import Player
from games.owner import first_start
from games.web.buttons import ButtonForm


class SetupForm(SignupForm):
    field_order = ["username", "password1", "email", "site_name", "audience"]

    site_name = forms.CharField(label=_("The site's name"), max_length=40, required=False)
    audience = forms.ChoiceField(
        label=_("Who is it for?"),
        choices={"family": _("A family"), "school": _("A school"), "public": _("The public")},
        initial="family",
        required=False,
        widget=forms.RadioSelect,
    )

    def custom_signup(self, request: HttpRequest, user: Player) -> None:
        """allauth calls it once the account is made."""
        asked: dict[str, Any] = self.cleaned_data
        first_start.finish(user, asked["site_name"], asked["audience"] or "family")


class BackupForm(ButtonForm):
    file = forms.CharField(required=False)  # An earlier backup's name.


class TestMailForm(forms.Form):
    to = forms.EmailField(label=_("Send a test to"))
