"""A form that is sent twice acts once.

`{% form_key %}` puts a one-use key in a form. The redirect that answers it is stored in the same transaction
as the change, with its cookies, and the same form from the same browser then gets that answer again.
"""

import json
import time
from collections.abc import Callable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from datetime import timedelta
from typing import NamedTuple, TypeVar

from django.conf import settings
from django.db import connection, transaction
from django.http import HttpRequest, HttpResponseBase, HttpResponseRedirect
from django.urls import is_valid_path

from games.accounts import encryption, tokens
from games.accounts.models import SentForm
from games.lib.refusals import unavailable
from games.web import errors

View = TypeVar("View", bound=Callable[..., HttpResponseBase])

FIELD = "form_key"
LONGEST_WAIT = timedelta(minutes=1)  # The accounts of 500 children take the longest.


class Outcome(NamedTuple):
    location: str
    cookies: list[str]
    browser: str  # As it is once it has those cookies.


def commits_in_steps(view: View) -> View:
    """For a view that changes a match, which has a commit of its own. Each step must be safe to repeat."""
    view.commits_in_steps = True  # type: ignore[attr-defined]
    return view


def sent_form(request: HttpRequest) -> SentForm | None:
    """None for a form with no key. Its id is the same each time that it is sent."""
    return getattr(request, "sent_form", None)


def repeat_key(request: HttpRequest) -> str | None:
    return form.id if (form := sent_form(request)) else None


def browser_id(request: HttpRequest) -> str:
    """A login changes it. So while it is the same, the answer that held a login has not arrived."""
    return _browser(request.COOKIES)


class RepeatedForms:
    """Stands outside the session and CSRF middleware: a login changes what both would accept."""

    def __init__(self, get_response: Callable[[HttpRequest], HttpResponseBase]) -> None:
        self.get_response = get_response

    def __call__(self, request: HttpRequest) -> HttpResponseBase:
        if request.method != "POST" or request.path.startswith("/api/") or not request.POST.get(FIELD):
            return self.get_response(request)
        token, browser = _whole_form(request), browser_id(request)
        form = SentForm(encryption.row_id(token), browser)
        with _locked(form) as has_the_lock:
            if not has_the_lock:
                return errors.refusal_page(request, unavailable())
            form = SentForm.objects.filter(pk=form.pk).first() or form
            outcome = encryption.decrypt(token, form.outcome, Outcome) if form.outcome else None
            if browser != form.browser and not (outcome and browser == outcome.browser):
                return errors.form_expired(request)
            return _answer_again(outcome) if outcome else self._answer(request, form, token)

    def _answer(self, request: HttpRequest, form: SentForm, token: str) -> HttpResponseBase:
        request.sent_form = form  # type: ignore[attr-defined]
        route = is_valid_path(request.path_info)
        is_atomic = not (route and getattr(route.func, "commits_in_steps", False))
        with transaction.atomic() if is_atomic else nullcontext():
            response = self.get_response(request)
            if response.status_code >= 500:
                if is_atomic:
                    transaction.set_rollback(True)
            elif outcome := _outcome_of(request, response):
                form.outcome = encryption.encrypt(token, outcome)
                form.save()
        return response


def _whole_form(request: HttpRequest) -> str:
    """Another button of the same form, or other words in it, is another request."""
    fields = sorted(each for each in request.POST.lists() if each[0] != "csrfmiddlewaretoken")
    return json.dumps([request.path, fields])


def _browser(cookies: Mapping[str, str]) -> str:
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return tokens.digest(json.dumps([cookies.get(name, "") for name in names]))


def _outcome_of(request: HttpRequest, response: HttpResponseBase) -> Outcome | None:
    """Any page but a redirect has changed nothing, unless it logged a new guest in before refusing them."""
    cookies = {name: cookie.value for name, cookie in response.cookies.items()}
    is_redirect = isinstance(response, HttpResponseRedirect)
    if not is_redirect and not (cookies.get(settings.SESSION_COOKIE_NAME) and request.user.is_authenticated):
        return None
    return Outcome(
        response["Location"] if is_redirect else request.get_full_path(),
        [cookie.OutputString() for cookie in response.cookies.values()],
        _browser(request.COOKIES | cookies),
    )


def _answer_again(outcome: Outcome) -> HttpResponseRedirect:
    response = HttpResponseRedirect(outcome.location)
    for cookie in outcome.cookies:
        response.cookies.load(cookie)
    return response


@contextmanager
def _locked(form: SentForm) -> Iterator[bool]:
    """A second copy waits here for the first, through any process, and holds no connection meanwhile."""
    number, give_up_at = int(form.id[:15], 16), time.monotonic() + LONGEST_WAIT.total_seconds()
    while not _ask("pg_try_advisory_lock", number):
        connection.close()
        if time.monotonic() > give_up_at:
            yield False
            return
        time.sleep(0.05)
    try:
        yield True
    finally:
        _ask("pg_advisory_unlock", number)


def _ask(function: str, number: int) -> bool:
    with connection.cursor() as cursor:
        cursor.execute(f"SELECT {function}(%s)", [number])
        return bool(cursor.fetchone()[0])
