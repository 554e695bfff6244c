"""A television's page, and the page on a phone that pairs it."""

from typing import Any

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib.auth.decorators import login_required
from django.contrib.auth.models import AnonymousUser
from django.db.models import Q
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import rate_limits
from games.accounts.groups.models import Group
from games.events import lessons
from games.lib.refusals import Refusal
from games.lib.topics import topic
from games.matches.domain import player_view
from games.matches.domain.table import Table
from games.matches.models import Screen
from games.matches.services import history, screens
from games.web import code_guesses
from games.web.connections.authentication import SCREEN_COOKIE
from games.web.current_player import require_player
from games.web.decorators import get_or_post
from games.web.forms.screens import PairForm, UnpairForm
from games.web.presentation import lesson_board, links


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    token = request.COOKIES.get(SCREEN_COOKIE, "")
    screen = screens.with_token(token) if token else None
    if screen is None:
        screen, token = screens.create(rate_limits.address(request))
    # Whoever may be logged in at this browser, the page is not theirs.
    context: dict[str, Any] = {
        "user": AnonymousUser(),
        "whereabouts": None,
        "turns_waiting": [],
        "join_requests": [],
    }
    context |= {"topics": [topic("screen", screen.pk)], "expires_in": int(screens.seconds_left(screen)) + 1}
    if screen.match:
        response = _show_match(request, async_to_sync(screens.table_for)(screen, screen.match.id), context)
    elif screen.group:
        response = _show_group(request, screen.group, context)
    else:
        response = _show_code(request, screen, context)
    age, is_secure = settings.SESSION_COOKIE_AGE, settings.SESSION_COOKIE_SECURE
    response.set_cookie(SCREEN_COOKIE, token, age, secure=is_secure, httponly=True, samesite="Lax")
    return response


def _show_code(request: HttpRequest, screen: Screen, context: dict[str, Any]) -> HttpResponse:
    address = links.absolute(request, reverse("pair-screen"))
    context |= {"code": screen.code, "address": address, "link": f"{address}?code={screen.code}"}
    return render(request, "tv/code.html", context)


def _show_match(request: HttpRequest, table: Table, context: dict[str, Any]) -> HttpResponse:
    view = context["view"] = player_view.spectators_view(table, table.people)
    if table.status == "playing":
        view["moves"] = player_view.moves_since(table, None, 0)
        return render(request, "tv/table.html", context | {"now": timezone.now()})
    context["topics"].append(topic("match", table.id))
    if table.has_ended:
        return render(request, "tv/result.html", context)
    if table.free_seats:
        context |= {"code": table.code, "link": links.invite(request, table.code)}
    return render(request, "tv/waiting.html", context | {"address": links.absolute(request, "/join/")})


def _show_group(request: HttpRequest, group: Group, context: dict[str, Any]) -> HttpResponse:
    context["topics"].append(topic("group", group.pk))
    if lesson := lessons.running(group):
        board = context["board"] = lesson_board.board(lesson)
        context["expires_in"] = min(context["expires_in"], board.expires_in or context["expires_in"])
        if lesson.code_expires_at > timezone.now():
            context |= {"code": lesson.code, "link": links.invite(request, lesson.code)}
    return render(
        request, "tv/lesson.html", context | {"group": group, "address": links.absolute(request, "/join/")}
    )


@get_or_post
@login_required
def pair(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    if leaving := UnpairForm.read(request.POST)["unpair"]:
        screens.unpair(player, leaving)
        return redirect("pair-screen")
    form = PairForm(request.POST or None, initial={"code": request.GET.get("code", "")})
    paired = player.screens.filter(Q(match__isnull=False) | Q(group__isnull=False)).order_by("paired_at")
    if latest := paired.last():
        form.fields["code"].required = False
        form.fields["code"].help_text = _("Leave it empty for the screen that you are using already.")
    if form.is_valid():
        match, group = screens.choose(player, form.cleaned_data["match"], form.cleaned_data["group"])
        try:
            with rate_limits.counting_failures(*code_guesses.limits_for_screens(request, player)):
                code = form.cleaned_data["code"]
                screen = latest if latest and not code else screens.with_code(code, player)
        except Refusal as refusal:
            form.add_error("code", refusal.message)
        else:
            screens.pair(screen, player, match, group)
            return redirect("match", match.id) if match else redirect("lesson", group)
    context = {
        "form": form,
        "address": links.absolute(request, reverse("tv")),
        "matches": sorted(
            history.unfinished(player), key=lambda seat: seat.match_id != request.GET.get("match")
        ),
        "groups": Group.objects.filter(pk__in=[each for each in player.roles if player.manages(each)]),
        "paired": paired,
    }
    return render(request, "tv/pair.html", context)
