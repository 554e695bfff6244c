"""Pages for things that went wrong."""

import sys
from collections.abc import Iterator
from contextlib import contextmanager

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.utils.translation import gettext as _
from django.views import defaults

from games.lib import site_address
from games.lib.database import OUTAGE_ERRORS, refusal_for
from games.lib.refusals import Refusal
from games.web.api.responses import error_response, status_of, with_retry_after


def refusal_page(request: HttpRequest, refusal: Refusal) -> HttpResponse:
    # Saying who is playing takes the database.
    known = None if refusal.code == "unavailable" or not hasattr(request, "user") else request
    page = render_to_string("error.html", {"message": refusal.message}, known)
    response = HttpResponse(page, status=status_of(refusal))
    if refusal.code == "unavailable" and request.method == "GET":
        response["Refresh"] = "5"  # A page that was refreshing itself goes on once the database is back.
    return with_retry_after(response, refusal)


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "unavailable":  # Sending the form again must try again.
            raise
        messages.error(request, refusal.message)


def form_expired(request: HttpRequest, reason: str = "") -> HttpResponse:
    message = _("That page was too old, or cookies are switched off. Go back, reload it and try again.")
    is_misaddressed = request.headers.get("Origin") != "null" and not site_address.is_own_origin(request)
    return refusal_page(
        request, Refusal("forbidden", site_address.mismatch_message() if is_misaddressed else message)
    )


def unknown_address(request: HttpRequest) -> HttpResponse:
    refusal = Refusal("invalid", site_address.mismatch_message())
    return error_response(refusal) if request.path.startswith("/api/") else refusal_page(request, refusal)


def server_error(request: HttpRequest) -> HttpResponse:
    """Middleware needs the database too, and `ErrorPages` hears only of what views raise."""
    error = sys.exception()
    return (
        outage(request.path, refusal_for(error))
        if isinstance(error, OUTAGE_ERRORS)
        else defaults.server_error(request)
    )


def outage(path: str, refusal: Refusal) -> HttpResponse:
    return error_response(refusal) if path.startswith("/api/") else refusal_page(HttpRequest(), refusal)
