"""The guided first game, and slap practice."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.accounts.forms.guest_name import NameForm
from games.journey import guided_game
from games.web.current_player import current_player


@require_safe
def first_game(request: HttpRequest) -> HttpResponse:
    """Needs no name, and stores nothing."""
    context = {"steps": guided_game.steps(current_player(request)), "form": NameForm(request)}
    return render(request, "journey/first_game.html", context)


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    return render(request, "journey/practice.html", {"form": NameForm(request)})
