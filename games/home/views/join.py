"""The one field that takes a code: a table's, a lesson's or a tournament's."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.lessons.actions import lessons
from games.lessons.models import Lesson
from games.lessons.views import coming_in
from games.lib.refusals import Refusal
from games.matches.actions import setup as tables
from games.matches.runtime import live_tables
from games.matches.views import join as table_pages
from games.tournaments.actions import setup as tournaments
from games.tournaments.models import Tournament
from games.tournaments.views import player as tournament_pages
from games.web import code_guesses
from games.web.api.responses import status_of, with_retry_after
from games.web.decorators import commits_in_steps, get_or_post


@require_safe
@ensure_csrf_cookie
def enter_code(request: HttpRequest) -> HttpResponse:
    if code := request.GET.get("code"):
        return join(request, code)
    return render(request, "home/enter_code.html")


@commits_in_steps
@get_or_post
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        event = lessons.with_code(code) or tournaments.with_code(code)
        found = event or tables.match_with_code(code)
        found = code_guesses.require_found(request, viewers.current(request), found)
        if isinstance(found, Lesson):
            if request.method == "POST":  # A table's form, whose code has since become a lesson's.
                return redirect("tap-name", found.code)
            return coming_in.with_its_code(request, found)
        target = found if isinstance(found, Tournament) else live_tables.load(found)
        if code != target.code or request.GET:
            return redirect("join", target.code)
        if isinstance(target, Tournament):
            return tournament_pages.with_its_code(request, target)
        return table_pages.with_its_code(request, target)
    except Refusal as refusal:
        return _ask_again(request, code, refusal)


@commits_in_steps
@get_or_post
def watch(request: HttpRequest, code: str) -> HttpResponse:
    try:
        match_id = code_guesses.require_found(request, viewers.current(request), tables.match_with_code(code))
        return table_pages.watch(request, live_tables.load(match_id))
    except Refusal as refusal:
        return _ask_again(request, code, refusal)


def _ask_again(request: HttpRequest, code: str, refusal: Refusal) -> HttpResponse:
    context = {"code": code, "problem": refusal.message}
    page = render(request, "home/enter_code.html", context, status=status_of(refusal))
    return with_retry_after(page, refusal)
