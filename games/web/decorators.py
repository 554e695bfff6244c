"""Decorators for views."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.views.decorators.http import require_http_methods

from games.accounts.groups import membership
from games.web.current_player import require_player

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def commits_in_steps(view: View) -> View:
    """For a view that changes a match, which has a commit of its own. Each step must be safe to repeat."""
    view.commits_in_steps = True  # type: ignore[attr-defined]
    return view


def adult_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Like `login_required`. A guest signs up first, and a managed child is refused."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        player = require_player(request)
        if player.is_guest:
            return redirect(reverse("account_signup", query={"next": request.path}))
        membership.require_adult(player)
        return view(request, **arguments)

    return guarded
