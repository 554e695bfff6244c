from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts.models import Player
from games.web.forms.guest_name import NameForm
from games.web.presentation import tutorial


@require_safe
def first_game(request: HttpRequest) -> HttpResponse:
    """Needs no name, and stores nothing."""
    avatar = request.user.avatar if isinstance(request.user, Player) else "bunny"
    context = {"steps": tutorial.steps(_("You"), avatar), "form": NameForm(request)}
    return render(request, "learn/first_game.html", context)


@require_safe
def practice(request: HttpRequest) -> HttpResponse:
    return render(request, "learn/practice.html", {"form": NameForm(request)})
