"""Choosing how, and when, to be told that it is one's turn."""

from typing import Any

from django import forms
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.csrf import csrf_exempt, ensure_csrf_cookie

from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.matches.models.notifications import Channel
from games.matches.notifications import email, push
from games.web.current_player import logged_in
from games.web.views.account import time_zones

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


class NoticesForm(forms.ModelForm[Player]):
    by_email = forms.BooleanField(label=gettext_lazy("Tell me by email"), required=False)
    quiet_from = forms.TypedChoiceField(label=gettext_lazy("No notices from"), choices=_HOURS, coerce=int)
    quiet_until = forms.TypedChoiceField(
        label=gettext_lazy("Until"),
        help_text=gettext_lazy("Choose the same hour twice for no quiet hours."),
        choices=_HOURS,
        coerce=int,
    )
    time_zone = forms.ChoiceField(label=gettext_lazy("Time zone"), choices=time_zones)

    class Meta:
        model = Player
        fields = ["by_email", "quiet_from", "quiet_until", "time_zone", "wants_digest"]

    def __init__(self, *args: Any, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        if not self.instance.is_staff:
            del self.fields["wants_digest"]
        if address := email.confirmed_address(self.instance):
            self.fields["by_email"].help_text = address
            self.initial["by_email"] = self.instance.channels.filter(kind="email").exists()
        else:
            del self.fields["by_email"]

    def apply(self) -> None:
        self.instance.save(update_fields=["quiet_from", "quiet_until", "time_zone", "wants_digest"])
        if self.cleaned_data.get("by_email"):
            self.instance.channels.get_or_create(kind="email")
        else:
            self.instance.channels.filter(kind="email").delete()


@ensure_csrf_cookie
@login_required
def choose(request: HttpRequest) -> HttpResponse:
    player = logged_in(request)
    if "stop_push" in request.POST:
        player.channels.filter(kind="push").delete()
        return redirect("notices")
    form = NoticesForm(request.POST or None, instance=player)
    if form.is_valid():
        form.apply()
        messages.success(request, _("Saved."))
        return redirect("notices")
    endpoints = list(player.channels.filter(kind="push").values_list("endpoint", flat=True))
    setup = {"key": push.public_key(), "endpoints": endpoints}
    return render(request, "notices/choose.html", {"form": form, "setup": setup})


@csrf_exempt  # A mail program posts here with no cookie. The signed token is the proof.
def unsubscribe(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only shows the button, since mail scanners open every link."""
    player = email.unsubscriber(token)
    if player is None:
        raise Refusal("not_found", _("That link is not whole. Copy all of it from the email."))
    if request.method == "POST":
        Channel.objects.filter(player=player, kind="email").delete()
    return render(request, "notices/unsubscribe.html", {"done": request.method == "POST"})
