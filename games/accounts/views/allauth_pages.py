"""allauth's pages, less those that would mislead: mail on a site that sends none, or a guest's password."""

from collections.abc import Callable
from typing import Any

from allauth.account import urls, views
from allauth.account.models import EmailAddress
from allauth.mfa import urls as mfa_urls
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect, render
from django.urls import include, path, re_path, reverse
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.actions import devices, password_guesses
from games.accounts.forms.account import EmailForm
from games.accounts.models import Player
from games.accounts.views import recovery, sign_up
from games.accounts.views.who_is_playing import log_out
from games.lib import client_address, site_address
from games.lib.refusals import Refusal, for_adults_only
from games.web.current_player import require_player
from games.web.decorators import password_required

View = Callable[[HttpRequest], HttpResponseBase]


def _own_account_only(view: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponseBase:
        if getattr(request.user, "is_child", False):
            raise for_adults_only()
        return redirect("account_signup") if getattr(request.user, "is_guest", False) else view(request)

    return guarded


def _email(request: HttpRequest) -> HttpResponse:
    """With no mail, nothing can be confirmed, so an address is simply changed or removed."""
    if settings.CAN_SEND_MAIL:
        response: HttpResponse = views.email(request)
        return response
    player = require_player(request)
    form = EmailForm(request.POST or None, initial={"email": player.email})
    if form.is_valid():
        if form.has_changed():
            EmailAddress.objects.filter(user=player).delete()
            player.email = form.cleaned_data["email"]
            player.save(update_fields=["email"])
            if player.email:
                EmailAddress.objects.create(user=player, email=player.email.lower(), primary=True)
        messages.success(request, _("Saved."))
        return redirect("settings")
    return render(request, "accounts/email.html", {"form": form})


def _reset_password(request: HttpRequest) -> HttpResponse:
    """allauth's forms link here whether or not the site can send mail."""
    response: HttpResponse = views.password_reset(request) if settings.CAN_SEND_MAIL else redirect("recover")
    return response


def _limited(view: View) -> View:
    """A page that checks the current password is a place to guess it."""

    def guarded(request: HttpRequest) -> HttpResponseBase:
        if request.method == "POST" and isinstance(request.user, Player):
            for limits, who in password_guesses.limits_for(request, request.user.name):
                rate_limits.spend(limits, who)
        return view(request)

    return guarded


class _ChangePassword(views.PasswordChangeView):  # type: ignore[misc]
    def form_valid(self, form: Any) -> HttpResponse:
        """Only this device stays logged in."""
        response: HttpResponse = super().form_valid(form)
        devices.log_in(self.request, form.user, gave_password=True)
        devices.log_out_elsewhere(form.user, devices.key_of(self.request))
        return response


def _second_factor(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For staff alone, and with a limit on guesses."""

    def guarded(request: HttpRequest, **arguments: str) -> HttpResponse:
        logging_in = request.session.get("account_login") or {}
        if not logging_in and not getattr(request.user, "is_staff", False):
            raise Refusal("forbidden", _("This page is not for you."))
        is_through_the_tunnel = site_address.chosen.tunnel_address and client_address.is_from_the_internet(
            request
        )
        if is_through_the_tunnel and request.path == reverse("mfa_activate_totp"):
            # Otherwise a password alone would be enough to set one up, and so to have staff's powers.
            raise Refusal(
                "forbidden", _("Set up your second factor at home, on the site's own computer or Wi-Fi.")
            )
        if request.method == "POST":
            rate_limits.spend(
                rate_limits.BAD_PASSWORDS_PER_ACCOUNT,
                f"factor {logging_in.get('user_pk') or request.user.pk}",
            )
        return view(request, **arguments)

    return guarded


def _guarded_throughout(patterns: list[Any]) -> list[Any]:
    for each in patterns:
        if hasattr(each, "url_patterns"):
            _guarded_throughout(each.url_patterns)
        else:
            each.callback = _second_factor(each.callback)
    return patterns


urlpatterns = [
    path("2fa/", include(_guarded_throughout(mfa_urls.urlpatterns))),
    path("signup/", sign_up.sign_up),
    path("recover/", recovery.recover, name="recover"),
    path("password/change/", _own_account_only(_limited(_ChangePassword.as_view()))),
    path("logout/", log_out),
    path("email/", _own_account_only(password_required(_email))),
    path("password/reset/", _reset_password),
    re_path(r"^password/reset/key/(?P<uidb36>[0-9A-Za-z]+)-(?P<key>.+)/$", recovery.ResetByEmail.as_view()),
    path("password/set/", _own_account_only(views.password_set)),
    # No codes by mail.
    path("", include([each for each in urls.urlpatterns if "code/" not in str(each.pattern)])),
]
