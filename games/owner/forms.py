"""The first start, and the owner's page."""

from typing import Any
from urllib.parse import urlsplit

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts.forms.allauth import SignupForm
from games.accounts.models import Player
from games.lib import network, site_address
from games.owner import addresses, first_start
from games.web.buttons import ButtonForm


class SetupForm(SignupForm):
    field_order = ["username", "password1", "email", "site_name", "wifi", "audience"]

    site_name = forms.CharField(label=_("The site's name"), max_length=40, required=False)
    audience = forms.ChoiceField(
        label=_("Who is it for?"),
        choices={"family": _("A family"), "school": _("A school"), "public": _("The public")},
        initial="family",
        required=False,
        widget=forms.RadioSelect,
    )

    wifi = forms.BooleanField(label=_("Let phones and tablets on this Wi-Fi join"), required=False)

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if not site_address.has_wifi_switch():
            del self.fields["wifi"]

    def custom_signup(self, request: HttpRequest, user: Player) -> None:
        """allauth calls it once the account is made."""
        asked: dict[str, Any] = self.cleaned_data
        first_start.finish(user, asked["site_name"], asked["audience"] or "family")
        addresses.switch_wifi(user, is_open=asked.get("wifi", False))


class TunnelForm(forms.Form):
    address = forms.URLField(label=_("The address that it shows"), max_length=200, assume_scheme="https")

    def clean_address(self) -> str:
        url = urlsplit(self.cleaned_data["address"])
        if url.scheme != "https":
            raise forms.ValidationError(_("It must start with https://, so that passwords travel safely."))
        if network.is_on_a_home_network(url.hostname or ""):
            raise forms.ValidationError(
                _("That address works only at home. Use the one that the tunnel shows.")
            )
        if url.path.strip("/") or url.query or url.username or not url.netloc.isascii():
            raise forms.ValidationError(_("Give only the first part, such as https://laptop.example.ts.net."))
        return f"https://{url.netloc.lower().removesuffix(':443')}"


class BackupForm(ButtonForm):
    file = forms.CharField(required=False)  # An earlier backup's name.


class TestMailForm(forms.Form):
    to = forms.EmailField(label=_("Send a test to"))
