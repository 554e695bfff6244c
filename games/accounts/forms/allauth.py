"""allauth's forms, in this site's words."""

from typing import Any

from allauth.account import forms
from allauth.core import context
from django.core.exceptions import ValidationError
from django.utils.translation import gettext_lazy as _

from games.accounts.actions import signups
from games.accounts.models import Player


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _drop_placeholders(self)
        self.fields["login"].label = _("Name")
        self.fields["password"].help_text = ""  # The page has its own link for a forgotten one.


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _drop_placeholders(self)
        self.guest = signups.guest_signing_up(context.request)
        if self.guest:
            self.initial["username"] = self.guest.name
        self.fields["password1"].widget.render_value = True  # So that taking another name is one tap.
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = _("Other players see this, so a nickname is best.")
        self.fields["password1"].help_text = _("At least 8 characters. A few silly words work well.")
        self.fields["email"].help_text = _("You can leave this empty. No other player sees it.")

    def clean_username(self) -> str:
        # The button that offers a free name sends it beside the one that was taken.
        self.cleaned_data["username"] = self.data.get("instead") or self.cleaned_data["username"]
        try:
            return str(super().clean_username())
        except ValidationError as error:
            if error.code == "name_taken":
                self.free_name = Player.objects.free_name_like(self.cleaned_data["username"])
            raise


def _drop_placeholders(form: Any) -> None:
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)
