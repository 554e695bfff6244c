"""allauth's pages, less those that would mislead: mail on a site that sends none, or a guest's password."""

from collections.abc import Callable

from allauth.account import views
from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import include, path
from django.utils.translation import gettext as _

from games.refusal import Refusal

View = Callable[[HttpRequest], HttpResponse]


def _not_for_guests(view: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        return redirect("account_signup") if getattr(request.user, "is_guest", False) else view(request)

    return guarded


def _needs_mail(view: View) -> View:
    def guarded(request: HttpRequest) -> HttpResponse:
        if not settings.CAN_SEND_MAIL:
            raise Refusal("not_found", _("This site sends no email. Ask the adult who runs it for help."))
        return view(request)

    return guarded


urlpatterns = [
    path("email/", _needs_mail(_not_for_guests(views.email))),
    path("password/reset/", _needs_mail(views.password_reset)),
    path("password/set/", _not_for_guests(views.password_set)),
    path("", include("allauth.urls")),
]
