from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.views.decorators.http import require_safe

from games.web.current_player import current_player
from games.web.forms.guest_name import NameForm
from games.web.presentation import tutorial


@require_safe
def first_game(request: HttpRequest) -> HttpResponse:
    """Needs no name, and stores nothing."""
    context = {"steps": tutorial.steps(current_player(request)), "form": NameForm(request)}
    return render(request, "learn/first_game.html", context)


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/practice.html", {"form": NameForm(request)})
