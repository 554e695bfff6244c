"""What someone with no login may open, and how much they may store."""

from django.db import connection, transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.shortcuts import render
from django.urls import reverse

from games.accounts import door, rate_limits, viewers
from games.accounts.actions import devices
from games.lessons.actions import substitutes
from games.lib import client_address
from games.lib.refusals import Refusal
from games.web import errors
from games.web.form_keys import sent_form
from games.web.middleware import GetResponse

# These name nobody, or they first check a password, a token, a link or a code.
_BEFORE_THE_DOOR = (
    "/accounts/", "/api/", "/class/", "/favicon.ico", "/groups/join/", "/healthz", "/join/", "/language/",
    "/lesson/", "/manifest.webmanifest", "/move/", "/notices/stop/", "/offline/", "/privacy/", "/rules/",
    "/secret/", "/setup/", "/shared/", "/substitute/", "/tv/", "/updates/", "/who/", "/worker.js",
    "/me/recovery/", "/family/", "/help/",
)  # fmt: skip


def keep_the_door(get_response: GetResponse) -> GetResponse:
    """A new page is behind the door unless it is listed above."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.path.startswith(_BEFORE_THE_DOOR) or not door.is_shut(request):
            return get_response(request)
        link = substitutes.link_of(request)
        if link and request.path.startswith(reverse("lesson", args=[link.group_id])):
            door.let_through(request)
            return get_response(request)
        is_a_page = request.method in ("GET", "HEAD")
        context = {
            "players": devices.players(request),
            "former_guests": devices.former_guests(request),
            "onward": request.get_full_path() if is_a_page else "/",
        }
        return render(
            request, "accounts/door.html", context, status=200 if is_a_page and request.path == "/" else 403
        )

    return middleware


def limit_what_is_stored(get_response: GetResponse) -> GetResponse:
    """A form's answer and a session are stored after this. A form that logs someone in has its own limit."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        was_anonymous = viewers.current(request) is None
        response = get_response(request)
        is_stored = request.session.modified or (
            sent_form(request) and isinstance(response, HttpResponseRedirect)
        )
        if is_stored and was_anonymous and viewers.current(request) is None:
            try:
                rate_limits.spend(rate_limits.ANONYMOUS_FORMS_PER_ADDRESS, client_address.of(request))
            except Refusal as refusal:
                response, request.session.modified = errors.refusal_page(request, refusal), False
                if connection.in_atomic_block:
                    transaction.set_rollback(True)
        return response

    return middleware
