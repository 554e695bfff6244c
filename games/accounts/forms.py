"""allauth's forms, in this site's words."""

from typing import Any

from allauth.account import forms
from allauth.core import context
from django.conf import settings
from django.utils.translation import gettext_lazy as _

from games.accounts import names


class LoginForm(forms.LoginForm):  # type: ignore[misc]
    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _drop_placeholders(self)
        self.fields["login"].label = _("Name")
        if not settings.CAN_SEND_MAIL:
            self.fields["password"].help_text = ""  # The link to a reset by email.

    def clean_login(self) -> str:
        # Other spellings of one name must not each get their own allowance of guesses.
        return names.key(self.cleaned_data["login"])


class SignupForm(forms.SignupForm):  # type: ignore[misc]
    field_order = ["username", "password1", "email"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        _drop_placeholders(self)
        if context.request.user.is_authenticated and context.request.user.is_guest:
            self.initial["username"] = context.request.user.name
        self.fields["username"].label = _("Name")
        self.fields["username"].help_text = _("Other players see this, so a nickname is best.")
        self.fields["password1"].help_text = _("At least 8 characters. A few silly words work well.")
        self.fields["email"].help_text = _("You can leave this empty. No other player sees it.")


def _drop_placeholders(form: Any) -> None:
    for field in form.fields.values():
        field.widget.attrs.pop("placeholder", None)
