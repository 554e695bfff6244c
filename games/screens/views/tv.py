"""A television's page."""

from typing import Any

from django.conf import settings
from django.contrib.auth.models import AnonymousUser
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse
from django.utils import timezone
from django.views.decorators.http import require_safe

from games.accounts import door
from games.accounts.viewers import Viewer
from games.groups.models import Group
from games.lessons import lesson_board, lesson_results
from games.lessons.actions import lessons
from games.lib import client_address
from games.lib.bridge import on_loop
from games.lib.topics import topic
from games.matches import access as matches
from games.matches import move_sentences
from games.matches.domain import player_view
from games.matches.domain.table import Table
from games.puzzles import collection, judging, on_screen, puzzle_table
from games.puzzles.ideas import ANY_HINT, IDEAS
from games.puzzles.models import ShownPuzzle
from games.puzzles.puzzle import Puzzle
from games.screens import access
from games.screens import actions as screens
from games.screens.models import Screen
from games.tournaments import access as tournament_access
from games.tournaments.models import Tournament
from games.tournaments.views.organiser import board_context
from games.web import links
from games.web.connections.authentication import SCREEN_COOKIE

MOVES_TOLD = 3  # To a screen whose script does not run.


@require_safe
def show(request: HttpRequest) -> HttpResponse:
    token = request.COOKIES.get(SCREEN_COOKIE, "")
    screen = screens.with_token(token) if token else None
    if screen is None:
        screen, token = screens.create(client_address.of(request))
    # Whoever may be logged in at this browser, the page is not theirs.
    context: dict[str, Any] = {
        "user": AnonymousUser(),
        "viewer": None,
        "assignment": None,
        "turns_waiting": [],
        "join_requests": [],
    }
    context |= {"topics": [topic("screen", screen.pk)], "expires_in": int(screens.seconds_left(screen)) + 1}
    pairer = access.pairer_of(screen)
    if pairer:
        door.let_through(request)
    if screen.match:
        response = _show_match(request, on_loop(screens.table_for, screen, screen.match.id), context)
    elif screen.tournament:
        response = _show_tournament(request, screen.tournament, context, pairer)
    elif screen.group:
        response = _show_group(request, screen.group, context, pairer)
    else:
        response = _show_code(request, screen, context)
    response.set_cookie(SCREEN_COOKIE, token, settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax")
    return response


def _show_code(request: HttpRequest, screen: Screen, context: dict[str, Any]) -> HttpResponse:
    address = links.absolute(request, reverse("pair-screen"))
    context |= {"code": screen.code, "address": address, "link": f"{address}?code={screen.code}"}
    return render(request, "screens/code.html", context)


def _show_match(request: HttpRequest, table: Table, context: dict[str, Any]) -> HttpResponse:
    view = context["view"] = player_view.spectators_view(table, table.people)
    if table.status == "playing":
        view["moves"] = player_view.moves_since(table, None, 0)
        names = [seat["name"] for seat in view["seats"]]
        last_moves = [move_sentences.sentence(move, names) for move in reversed(view["moves"][-MOVES_TOLD:])]
        return render(
            request, "screens/table.html", context | {"now": timezone.now(), "last_moves": last_moves}
        )
    context["topics"].append(topic("match", table.id))
    if table.has_ended:
        return render(request, "screens/result.html", context)
    if table.free_seats:
        context |= {"code": table.code, "link": links.invite(request, table.code)}
    return render(request, "screens/waiting.html", context | {"address": links.absolute(request, "/join/")})


def _show_group(
    request: HttpRequest, group: Group, context: dict[str, Any], pairer: Viewer | None
) -> HttpResponse:
    context["topics"].append(topic("group", group.pk))
    shown, lesson = on_screen.current(group), lessons.running(group)
    if shown and not (lesson and lesson.began_at > shown.changed_at):  # A new lesson must show its code.
        return _show_puzzle(request, shown, context)
    if lesson:
        if lesson.tournament:
            return _show_tournament(request, lesson.tournament, context, pairer)
        context |= {"lesson": lesson, "board": lesson_board.board(lesson)}
        if lesson.valid_code:
            context |= {"code": lesson.code, "link": links.for_pupils(request, lesson.code)}
    elif ended := lessons.just_ended(group):
        context["praised"] = lesson_results.praise_everyone(ended)
    return render(
        request,
        "screens/lesson.html",
        context | {"group": group, "address": links.for_pupils(request)},
    )


def _show_puzzle(request: HttpRequest, shown: ShownPuzzle, context: dict[str, Any]) -> HttpResponse:
    puzzle = collection.find(shown.puzzle)
    judged = judging.judge(puzzle, shown.actions)
    if not shown.is_new_move:
        judged = judged._replace(before=judged.position, steps=[])
    expires_in = min(context["expires_in"], int(on_screen.seconds_left(shown)) + 1)
    context |= {
        "shown": shown,
        "hint": _hint(puzzle, shown),
        "data": puzzle_table.page_data(puzzle, judged, None),
        "expires_in": expires_in,
    }
    return render(request, "screens/puzzle.html", context)


def _hint(puzzle: Puzzle, shown: ShownPuzzle) -> dict[str, object] | None:
    if not shown.hints_given:
        return None
    idea, action = judging.hint(puzzle, shown.actions)
    return {
        "words": str(IDEAS[idea].hint if idea else ANY_HINT),
        "action": action,
        "given": shown.hints_given,
    }


def _show_tournament(
    request: HttpRequest, tournament: Tournament, context: dict[str, Any], pairer: Viewer | None
) -> HttpResponse:
    shown = board_context(request, tournament)
    if tournament.group_id and not (pairer and tournament_access.may_run(pairer, tournament)):
        shown["link"] = shown["code"] = None  # A class code logs any child in.
    board = shown["board"]
    tables = [each for each in board.room.tables if matches.may_see(pairer, each.table)]
    shown["board"] = board._replace(room=board.room._replace(tables=tables))
    return render(
        request, "screens/tournament.html", context | shown | {"topics": context["topics"] + shown["topics"]}
    )
