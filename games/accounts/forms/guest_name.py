"""Someone with no account becomes a guest by giving a name."""

from typing import Any

from django import forms
from django.http import HttpRequest
from django.utils.translation import gettext_lazy

from games.accounts import door, names, viewers
from games.accounts.actions import devices, guests
from games.accounts.models import Player, SentForm
from games.accounts.viewers import Viewer
from games.lib import client_address
from games.lib.refusals import Refusal
from games.web.form_keys import browser_id, sent_form


class NameForm(forms.Form):
    """Asks for a name only if the visitor has none yet, or if it `is_another` player at their device."""

    name = forms.CharField(
        label=gettext_lazy("Your name"),
        widget=forms.TextInput(
            {
                "maxlength": names.MAX_LENGTH,
                "autocomplete": "off",
                "spellcheck": "false",
                "dir": "auto",
                "data-guest-name": True,
            }
        ),
    )

    free_name = ""  # Offered when the one that was typed is taken.

    def __init__(
        self, request: HttpRequest, *, is_another: bool = False, is_a_visitor: bool = False, **options: Any
    ) -> None:
        data = request.POST.copy() if request.method == "POST" else None
        if data and data.get("instead"):
            data["name"] = data.get("instead", "")
        super().__init__(data, label_suffix="", **options)
        self._request, self._is_a_visitor = request, is_a_visitor
        if request.user.is_authenticated and not is_another:
            del self.fields["name"]
        elif not self.is_bound:
            self.initial["name"] = guests.suggest_name()

    def viewer(self) -> Viewer | None:
        """The visitor, logged in as a new guest if need be. None while the form has errors to show."""
        if not self.is_valid():
            return None
        if "name" in self.fields:
            guests.require_may_make(self._request)
            try:
                devices.log_in(self._request, self._new_guest())
            except Refusal as refusal:
                if refusal.code == "name_taken":
                    self.free_name = Player.objects.free_name_like(self.cleaned_data["name"])
                elif refusal.code != "invalid":
                    raise
                self.add_error("name", refusal.message)
                return None
        return viewers.require(self._request)

    def _new_guest(self) -> Player:
        """If this browser made a guest of that name and the answer was lost, it gets that guest."""
        name, form = self.cleaned_data["name"], sent_form(self._request)
        made_here = SentForm.objects.filter(browser=browser_id(self._request)).values("guest")
        guests_made_here = Player.objects.filter(pk__in=made_here, is_guest=True)
        if guest := guests_made_here.filter(caseless_key=names.caseless_key(name)).first():
            return guest

        def remember(guest: Player) -> None:
            if form:
                form.guest = guest
                form.save()

        return guests.create(
            name,
            client_address.of(self._request),
            remember,
            beside=devices.players(self._request),
            is_a_visitor=self._is_a_visitor,
            is_outside=self._is_a_visitor and door.is_outside(self._request),
        )
