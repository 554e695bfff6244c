"""The organiser's pages: setting a tournament up, and running it."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.db.models import Max
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.events import access, lessons
from games.events.models import Entry, Tournament
from games.events.tournaments import rounds, setup, withdrawals
from games.lib.topics import publish, topic
from games.matches.models import with_seats
from games.web.decorators import adult_required, commits_in_steps, get_or_post
from games.web.errors import refusals_as_messages
from games.web.form_keys import idempotency_key
from games.web.forms.tournaments import BoardButtonsForm, TournamentForm
from games.web.presentation import links, result_sheets, tournament_board, tournament_length
from games.web.views import organiser_buttons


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
            _open_to_the_class(tournament)
        return redirect("tournament-board", tournament.key)
    context = {"form": form, "length": tournament_length.in_words(form.tournament())}
    return render(request, "tournaments/new.html", context)


@commits_in_steps
@get_or_post
@login_required
def board(request: HttpRequest, key: str) -> HttpResponse:
    tournament = _organised(request, key)
    if request.method == "POST":
        with refusals_as_messages(request):
            _carry_out(BoardButtonsForm.read(request.POST), tournament)
        publish(tournament.board_topic)
        return redirect("tournament-board", key)
    context = board_context(request, tournament)
    if context["board"].next_round > tournament.rounds:
        rounds.announce_final(
            tournament, [each.id for table in context["board"].next_tables for each in table]
        )
    context |= {
        "end_times": (1, *organiser_buttons.END_TIMES[:2]),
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
    tournament = _organised(request, key)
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
    return result_sheets.of_tournament(_organised(request, key))


def board_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """For the big screen too."""
    found = tournament_board.board(tournament)
    return {
        "tournament": tournament,
        "board": found,
        "code": found.code,
        "link": found.code and links.invite(request, found.code),
        "address": links.absolute(request, "/join/"),
        "topics": [tournament.board_topic, *([topic("group", tournament.group_id)] if found.lesson else [])],
    }


def _organised(request: HttpRequest, key: str) -> Tournament:
    tournament = access.find_tournament(viewers.require(request), key)
    access.require_organiser(viewers.require(request), tournament)
    return tournament


def _open_to_the_class(tournament: Tournament) -> None:
    if tournament.group and tournament.is_live and not tournament.ended_at:
        lessons.take_up(tournament, tournament.group)


def _carry_out(asked: dict[str, Any], tournament: Tournament) -> None:
    if asked["deal"] is not None:
        rounds.deal_heat(tournament, heats_seen=asked["deal"])
    elif asked["begin"]:
        _open_to_the_class(tournament)
    elif asked["remove"]:
        withdrawals.withdraw(tournament, asked["remove"], Entry.WithdrawnBy.ORGANISER)
    elif asked["take_back"]:
        withdrawals.take_back(tournament, asked["take_back"])
    elif asked["finish"]:
        rounds.finish_tables(tournament)
        rounds.move_on(tournament)  # Before the players open their results, which then need no redraw.
    elif asked["end"]:
        rounds.end(tournament)
    else:
        organiser_buttons.carry_out(asked, tournament, tournament.running_lesson())
