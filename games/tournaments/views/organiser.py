"""The organiser's pages: setting a tournament up, and running it."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.events import assignments
from games.events.views import END_TIMES, is_own_screen
from games.lessons.actions import lessons
from games.lib.topics import topic
from games.matches.models import with_seats
from games.matches.runtime import live_tables
from games.tournaments import access, tournament_board, tournament_length, workbook
from games.tournaments.actions import setup
from games.tournaments.forms import TournamentForm
from games.tournaments.models import Tournament
from games.web import links
from games.web.decorators import adult_required, commits_in_steps, get_or_post
from games.web.form_keys import idempotency_key


@commits_in_steps
@get_or_post
@adult_required
def new(request: HttpRequest) -> HttpResponse:
    """A GET with the form's fields shows them, and how long that tournament would take."""
    viewer = viewers.require(request)
    sent = request.POST or (request.GET if "rounds" in request.GET else None)
    form = TournamentForm(sent, organiser=viewer, initial=request.GET.dict())
    if request.method == "POST" and form.is_valid():
        tournament = setup.create(viewer, form.tournament(), idempotency_key(request))
        if tournament.group and not lessons.is_playing(tournament.group):
            lessons.bring_class_in(tournament)
        return redirect("tournament-board", tournament.key)
    context = {"form": form, "length": tournament_length.in_words(form.tournament())}
    return render(request, "tournaments/new.html", context)


@require_safe
@login_required
def board(request: HttpRequest, key: str) -> HttpResponse:
    tournament = organised(request, key)
    context = board_context(request, tournament)
    here = [tournament.organisers_location]
    live_tables.mark_present(here, [viewers.require(request).pk], assignments.PRESENT_SECONDS)
    context |= {
        "present_at": here,
        "is_own_screen": is_own_screen(request, tournament),
        "end_times": (1, *END_TIMES[:2]),
        "length": tournament_length.in_words(tournament, context["board"].heats),
        "interrupts": not context["board"].lesson
        and tournament.group
        and lessons.is_playing(tournament.group),
        "invite": links.invite(request, tournament.code),
        "is_playing_too": tournament.is_played_by(viewers.require(request).pk),
    }
    return render(request, "tournaments/board.html", context)


@require_safe
@login_required
def tables(request: HttpRequest, key: str) -> HttpResponse:
    tournament = organised(request, key)
    matches = (
        tournament.matches.annotate(round=Max("placements__round"))
        .exclude(round=None)
        .order_by("created_at", "id")
    )
    return render(
        request, "tournaments/tables.html", {"tournament": tournament, "matches": with_seats(matches)}
    )


@require_safe
@login_required
def spreadsheet(request: HttpRequest, key: str) -> HttpResponse:
    return workbook.of(organised(request, key))


def board_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """For the big screen too."""
    found = tournament_board.board(tournament)
    return {
        "tournament": tournament,
        "board": found,
        "code": found.code,
        "link": found.code and links.for_pupils(request, found.code),
        "address": links.for_pupils(request),
        "topics": [tournament.board_topic, *([topic("group", tournament.group_id)] if found.lesson else [])],
    }


def organised(request: HttpRequest, key: str) -> Tournament:
    tournament = access.find_tournament(viewers.require(request), key)
    access.require_organiser(viewers.require(request), tournament)
    return tournament
