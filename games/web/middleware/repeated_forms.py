"""A form that is sent twice acts once.

`{% form_key %}` puts an idempotency key in a form. The redirect that answers it is stored in the same
transaction as the change, with its cookies, and the same form from the same browser gets that answer again.
"""

import json
from contextlib import nullcontext
from datetime import timedelta
from typing import NamedTuple

from django.conf import settings
from django.db import transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import is_valid_path

from games.accounts import encryption
from games.accounts.models import SentForm
from games.lib import database, locks
from games.lib.refusals import unavailable
from games.web import errors
from games.web.form_keys import FIELD, browser_id, browser_with
from games.web.middleware import GetResponse

LONGEST_WAIT = timedelta(minutes=1)  # The accounts of 500 children take the longest.
_FIND = "SELECT browser, guest_id, outcome FROM accounts_sentform WHERE id = %(id)s"
_STORE = """
    INSERT INTO accounts_sentform (id, browser, outcome, sent_at)
    VALUES (%(id)s, %(browser)s, %(outcome)s, now())
    ON CONFLICT (id) DO UPDATE SET outcome = excluded.outcome RETURNING 1
"""


class Outcome(NamedTuple):
    location: str
    cookies: list[str]
    browser: str  # The browser's id once it has those cookies.


def act_once(get_response: GetResponse) -> GetResponse:
    """Comes before the session and CSRF middleware: a login changes what both would accept."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or request.path.startswith("/api/") or not request.POST.get(FIELD):
            return get_response(request)
        token, browser = _whole_form(request), browser_id(request)
        form = SentForm(encryption.row_id(token), browser)
        # A second copy waits here for the first, through any process.
        with locks.held(int(form.id[:15], 16), patience=LONGEST_WAIT.total_seconds()) as has_the_lock:
            if not has_the_lock:
                return errors.refusal_page(request, unavailable())
            for row in database.query(_FIND, {"id": form.id}):
                form.browser, form.guest_id, form.outcome = row
            outcome = encryption.decrypt(token, form.outcome, Outcome) if form.outcome else None
            if browser != form.browser and not (outcome and browser == outcome.browser):
                return errors.form_expired(request)
            return _answer_again(outcome) if outcome else _answer(get_response, request, form, token)

    return middleware


def _answer(get_response: GetResponse, request: HttpRequest, form: SentForm, token: str) -> HttpResponseBase:
    request.sent_form = form  # type: ignore[attr-defined]
    route = is_valid_path(request.path_info)
    is_atomic = not (route and getattr(route.func, "commits_in_steps", False))
    with transaction.atomic() if is_atomic else nullcontext():
        response = get_response(request)
        if response.status_code >= 500:
            if is_atomic:
                transaction.set_rollback(True)
        elif outcome := _outcome_of(request, response):
            stored = {"id": form.id, "browser": form.browser, "outcome": encryption.encrypt(token, outcome)}
            database.query(_STORE, stored)
    return response


def _whole_form(request: HttpRequest) -> str:
    """Another button of the same form, or other words in it, is another request."""
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    return json.dumps([request.path, fields])


def _outcome_of(request: HttpRequest, response: HttpResponseBase) -> Outcome | None:
    """Any page but a redirect has changed nothing, unless it logged a new guest in before refusing them."""
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    is_redirect = isinstance(response, HttpResponseRedirect)
    if not is_redirect and not (cookies.get(settings.SESSION_COOKIE_NAME) and request.user.is_authenticated):
        return None
    return Outcome(
        response["Location"] if is_redirect else request.get_full_path(),
        [cookie.OutputString() for cookie in response.cookies.values()],
        browser_with(request.COOKIES | cookies),
    )


def _answer_again(outcome: Outcome) -> HttpResponseRedirect:
    response = HttpResponseRedirect(outcome.location)
    for cookie in outcome.cookies:
        response.cookies.load(cookie)
    return response
