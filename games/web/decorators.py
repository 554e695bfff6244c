"""Decorators for views."""

from collections.abc import Callable
from functools import wraps
from typing import TypeVar

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponseBase
from django.shortcuts import redirect
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_http_methods, require_POST

from games.accounts import access, viewers
from games.accounts.access import require_adult
from games.lib.refusals import Refusal
from games.web.current_player import require_player

View = TypeVar("View", bound=Callable[..., HttpResponseBase])


CONFIRMED = "confirmed"  # In the address of a page that follows the asking of a password.

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


def deed(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """For a button's own route. It has no page, so someone who must log in first is not sent back to it."""
    return require_POST(login_required(view, redirect_field_name=""))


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
        require_adult(player)
        if not access.may_act_as_adult(viewers.require(request)):
            return ask_for_password(request)
        return view(request, **arguments)

    return guarded


def password_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Like `login_required`, for what one tap on a face must not give. A guest has no password to ask for."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        if not access.may_open_private_pages(viewers.require(request)):
            return ask_for_password(request)
        return view(request, **arguments)

    return guarded


def ask_for_password(request: HttpRequest) -> HttpResponseBase:
    query = request.GET.copy()
    query[CONFIRMED] = ""
    return redirect(reverse("account_reauthenticate", query={"next": f"{request.path}?{query.urlencode()}"}))


def owner_required(view: Callable[..., HttpResponseBase]) -> Callable[..., HttpResponseBase]:
    """Like `login_required`. An owner who needs a second factor sets it up first."""

    @login_required
    @wraps(view)
    def guarded(request: HttpRequest, **arguments: object) -> HttpResponseBase:
        viewer = viewers.require(request)
        if not viewer.player.is_superuser:
            raise Refusal("forbidden", _("This page is not for you."))
        return view(request, **arguments) if viewer.moderates else redirect("mfa_activate_totp")

    return guarded
