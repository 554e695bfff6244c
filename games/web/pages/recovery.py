"""Getting back in: with a recovery code, or with a guest's link from another device."""

from typing import Any

from django import forms
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import url_has_allowed_host_and_scheme
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.cache import never_cache

from games.accounts import limits, names, recovery
from games.accounts.groups import membership
from games.accounts.models import Player
from games.refusal import Refusal
from games.web import guard, links
from games.web.pages.visitors import PasswordForm, logged_in


class RecoveryForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"))
    code = forms.CharField(
        label=gettext_lazy("Recovery code"), widget=forms.TextInput({"autocomplete": "off"})
    )
    password = forms.CharField(
        label=gettext_lazy("New Password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


@never_cache
def recover(request: HttpRequest) -> HttpResponse:
    form = RecoveryForm(request.POST or None)
    if form.is_valid():
        # The code is too long to guess, so an account that is under attack can still use it.
        limits.spend(limits.BAD_PASSWORDS_PER_ADDRESS, limits.address(request))
        player = Player.objects.filter(name_key=names.key(form.cleaned_data["name"]), is_active=True).first()
        if player and recovery.code_fits(player, form.cleaned_data["code"]):
            recovery.reset_password(player, form.cleaned_data["password"])
            request.session = type(request.session)()
            request.session["recovery_code"] = recovery.new_code(player)
            return redirect(reverse("recovery-code", query={"next": reverse("account_login")}))
        form.add_error(None, _("That name and code do not go together. Try again."))
    return render(request, "account/recover.html", {"form": form})


@never_cache
def show_code(request: HttpRequest) -> HttpResponse:
    """Shows a new code once. After that, another takes the password."""
    onward = request.GET.get("next", "")
    context: dict[str, Any] = {"onward": onward if url_has_allowed_host_and_scheme(onward, None) else "/"}
    if code := request.session.pop("recovery_code", None):
        return render(request, "me/recovery_code.html", {**context, "code": code})
    return _ask_for_another(request, context)


@login_required
def _ask_for_another(request: HttpRequest, context: dict[str, Any]) -> HttpResponse:
    membership.require_adult(logged_in(request))
    form = PasswordForm(request)
    code = recovery.new_code(logged_in(request)) if form.is_valid() else None
    return render(request, "me/recovery_code.html", {**context, "code": code, "form": form})


@never_cache
@login_required
def make_pass(request: HttpRequest) -> HttpResponse:
    if not logged_in(request).is_guest:
        raise Refusal("forbidden", _("You have an account, so just log in on the other device."))
    link = None
    if request.method == "POST":
        link = links.absolute(request, reverse("use-pass", args=[recovery.new_pass(logged_in(request))]))
    return render(request, "me/move.html", {"link": link})


@never_cache
def use_pass(request: HttpRequest, token: str) -> HttpResponse:
    """A GET only shows the button, since chat apps open every link."""
    guard.refuse_a_barred_browser(request)
    guest = recovery.holder_of_pass(token, use=request.method == "POST")
    if guest is None:
        raise Refusal("not_found", _("This link is too old, or has been used. Ask for a new one."))
    if request.method == "POST":
        login(request, guest)
        return redirect("home")
    return render(request, "me/arrive.html", {"guest": guest})
