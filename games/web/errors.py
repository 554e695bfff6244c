"""Pages for things that went wrong."""

import sys

from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.deprecation import MiddlewareMixin
from django.utils.translation import gettext as _
from django.views import defaults

from games.lib.database import AWAY, refusal_for
from games.lib.refusals import Refusal
from games.web.api.responses import refused, status_of, with_retry_after


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    # Saying who is playing takes the database.
    known = None if refusal.code == "unavailable" or not hasattr(request, "user") else request
    page = render_to_string("error.html", {"message": refusal.message}, known)
    return with_retry_after(HttpResponse(page, status=status_of(refusal)), refusal)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That page was too old, or cookies are switched off. Go back, reload it and try again.")
    return refusal_page(request, Refusal("forbidden", message))


def server_error(request: HttpRequest) -> HttpResponse:
    """Middleware needs the database too, and `ErrorPages` hears only of what views raise."""
    error = sys.exception()
    return (
        outage(request.path, refusal_for(error))
        if isinstance(error, AWAY)
        else defaults.server_error(request)
    )


def outage(path: str, refusal: Refusal) -> HttpResponse:
    return refused(refusal) if path.startswith("/api/") else refusal_page(HttpRequest(), refusal)


class ErrorPages(MiddlewareMixin):
    def process_exception(self, request: HttpRequest, error: Exception) -> HttpResponse | None:
        if isinstance(error, AWAY):
            error = refusal_for(error)
        return refusal_page(request, error) if isinstance(error, Refusal) else None

    def process_response(self, request: HttpRequest, response: HttpResponse) -> HttpResponse:
        if response.status_code != 405:
            return response
        if request.path.startswith("/api/"):
            choices = _("This must be one of %(choices)s.") % {"choices": response["Allow"]}
            wrong_method = refused(Refusal("invalid", f"method: {choices}"))
        else:
            wrong_method = refusal_page(
                request, Refusal("invalid", _("That button did not work. Try again."))
            )
        wrong_method.status_code = 405
        wrong_method["Allow"] = response["Allow"]
        return wrong_method
