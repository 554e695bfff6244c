"""allauth's pages, less those that would mislead: mail on a site that sends none, or a guest's password."""

from collections.abc import Callable
from typing import Any

from allauth.account import urls, views
from allauth.mfa import urls as mfa_urls
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.models import Player
from games.lib.refusals import Refusal, for_adults_only
from games.matches.notifications import push_sessions
from games.web import ban_enforcement
from games.web.views import recovery

View = Callable[[HttpRequest], HttpResponse]


def _own_account_only(view: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        if getattr(request.user, "is_child", False):
            raise for_adults_only()
        return redirect("account_signup") if getattr(request.user, "is_guest", False) else view(request)

    return guarded


def _needs_mail(view: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.CAN_SEND_MAIL:
            raise Refusal("not_found", _("This site sends no email. Ask the adult who runs it for help."))
        return view(request)

    return guarded


def _reset_password(request: HttpRequest) -> HttpResponse:
    """allauth's forms link here whether or not the site can send mail."""
    response: HttpResponse = views.password_reset(request) if settings.CAN_SEND_MAIL else redirect("recover")
    return response


def _limited(view: View) -> View:
    """A page that checks the current password is a place to guess it."""

    def guarded(request: HttpRequest) -> HttpResponse:
        if request.method == "POST" and isinstance(request.user, Player):
            rate_limits.spend(rate_limits.BAD_PASSWORDS_PER_ACCOUNT, request.user.caseless_key)
        return view(request)

    return guarded


def _keeping_push(view: View) -> View:
    def keeping(request: HttpRequest) -> HttpResponse:
        with push_sessions.keeping_push(request):
            return view(request)

    return keeping


def _sign_up(request: HttpRequest) -> HttpResponse:
    ban_enforcement.refuse_barred_browser(request)
    return recovery.by_way_of_the_code(request, views.signup(request))


def _second_factor(view: Callable[..., HttpResponse]) -> Callable[..., HttpResponse]:
    """For staff alone, and with a limit on guesses."""

    def guarded(request: HttpRequest, **arguments: str) -> HttpResponse:
        logging_in = request.session.get("account_login") or {}
        if not logging_in and not getattr(request.user, "is_staff", False):
            raise Refusal("forbidden", _("This page is not for you."))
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
    path("signup/", _keeping_push(_sign_up)),
    path("recover/", recovery.recover, name="recover"),
    path("password/change/", _own_account_only(_limited(_keeping_push(views.password_change)))),
    path("reauthenticate/", _limited(views.reauthenticate)),
    path("email/", _needs_mail(_own_account_only(views.email))),
    path("password/reset/", _reset_password),
    path("password/set/", _own_account_only(views.password_set)),
    # No codes by mail.
    path("", include([each for each in urls.urlpatterns if "code/" not in str(each.pattern)])),
]
