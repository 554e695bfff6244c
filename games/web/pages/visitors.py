"""The player behind a page. Someone with no account becomes a guest by giving a name."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts import guests, names
from games.accounts.models import Player
from games.refusal import Refusal


def logged_in(request: HttpRequest) -> Player:
    if not isinstance(request.user, Player):
        raise Refusal("unauthenticated", _("Log in first."))
    return request.user


class NameForm(forms.Form):
    """Asks for a name only if the visitor has none yet."""

    name = forms.CharField(
        label=gettext_lazy("Your name"),
        widget=forms.TextInput({"maxlength": names.MAX_LENGTH, "autocomplete": "off", "spellcheck": "false"}),
    )

    def __init__(self, request: HttpRequest, **options: Any) -> None:
        super().__init__(request.POST if request.method == "POST" else None, label_suffix="", **options)
        self._request = request
        if request.user.is_authenticated:
            del self.fields["name"]
        elif not self.is_bound:
            self.initial["name"] = guests.suggest_name()

    def player(self) -> Player | None:
        """The visitor, logged in as a new guest if need be. None while the form has errors to show."""
        if not self.is_valid():
            return None
        if "name" in self.fields:
            try:
                login(self._request, guests.create(self.cleaned_data["name"]))
            except Refusal as refusal:
                self.add_error("name", refusal.message)
                return None
        return logged_in(self._request)
