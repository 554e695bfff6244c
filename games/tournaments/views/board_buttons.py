"""The buttons on a tournament's board. Each has a route of its own, and goes back to the board."""

from collections.abc import Callable

from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect

from games.events import views as shared
from games.lessons.actions import lessons
from games.lib.topics import publish
from games.tournaments.actions import rounds, withdrawals
from games.tournaments.models import Entry, Tournament
from games.tournaments.views.organiser import organised
from games.web import buttons
from games.web.decorators import commits_in_steps, deed
from games.web.errors import refusals_as_messages


def _route(button: Callable[[HttpRequest, Tournament], None]) -> Callable[..., HttpResponseBase]:
    @commits_in_steps
    @deed
    def view(request: HttpRequest, key: str) -> HttpResponse:
        tournament = organised(request, key)
        with refusals_as_messages(request):
            button(request, tournament)
        publish(tournament.board_topic)
        return redirect("tournament-board", key)

    return view


pause, resume, set_end_time = _route(shared.pause), _route(shared.resume), _route(shared.set_end_time)
set_own_screen = _route(shared.set_own_screen)


@_route
def bring_class_in(request: HttpRequest, tournament: Tournament) -> None:
    lessons.bring_class_in(tournament)


@_route
def deal(request: HttpRequest, tournament: Tournament) -> None:
    rounds.deal_heat(tournament, heats_seen=buttons.number(request, "deals_seen"))


@_route
def finish_tables(request: HttpRequest, tournament: Tournament) -> None:
    rounds.finish_tables(tournament)
    rounds.move_on(tournament)  # Before the players open their results, which then need no redraw.


@_route
def remove_player(request: HttpRequest, tournament: Tournament) -> None:
    withdrawals.withdraw(tournament, buttons.number(request, "player"), Entry.WithdrawnBy.ORGANISER)


@_route
def readmit_player(request: HttpRequest, tournament: Tournament) -> None:
    withdrawals.readmit(tournament, buttons.number(request, "player"))


@_route
def end(request: HttpRequest, tournament: Tournament) -> None:
    rounds.end(tournament)
