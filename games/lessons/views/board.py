"""The adult's page during a lesson."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.events.views import END_TIMES
from games.groups.access import managed_group
from games.lessons import lesson_board
from games.lessons.actions import lessons
from games.lessons.forms import LessonOptionsForm
from games.lib.topics import topic
from games.web import links


@require_safe
@login_required
def board(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request))
    lesson = lessons.running(group)
    if lesson is None:
        return redirect(group)
    if tournament := lesson.running_tournament:
        return redirect("tournament-board", tournament.key)  # The two are one event, with one board.
    chosen = {"table_size": lesson.table_size, **LessonOptionsForm.showing_rules(lesson.rules)}
    context = {
        "group": group,
        "lesson": lesson,
        "board": lesson_board.board(lesson),
        "link": links.invite(request, lesson.code) if lesson.valid_code else None,
        "address": links.absolute(request, "/join/"),
        "unfinished": group.tournaments.filter(is_live=True, ended_at=None).order_by("-created_at")[:1],
        "end_times": END_TIMES,
        "options": LessonOptionsForm(initial=chosen),
        "topics": [topic("group", group_id)],
    }
    return render(request, "lessons/board.html", context)
