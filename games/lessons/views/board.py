"""The adult's page during a lesson."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.events.views import END_TIMES, is_own_screen
from games.groups.models import Group
from games.lessons import lesson_board, lesson_results
from games.lessons.actions import lessons
from games.lessons.forms import LessonOptionsForm
from games.lessons.models import Lesson
from games.lessons.views.substitutes import for_whoever_teaches
from games.lib.topics import topic
from games.web import links


@require_safe
@for_whoever_teaches
def board(request: HttpRequest, group: Group) -> HttpResponse:
    lesson, is_a_substitute = lessons.running(group), viewers.current(request) is None
    if is_a_substitute and (lesson is None or lesson.running_tournament):
        return _between_lessons(request, group, lesson)
    if lesson is None:
        return redirect(group)
    if tournament := lesson.running_tournament:
        return redirect("tournament-board", tournament.key)  # The two are one event, with one board.
    context = {
        "group": group,
        "lesson": lesson,
        "board": lesson_board.board(lesson),
        "is_own_screen": is_own_screen(request, lesson),
        "link": links.for_pupils(request, lesson.code) if lesson.valid_code else None,
        "address": links.for_pupils(request),
        "unfinished": group.tournaments.filter(is_live=True, ended_at=None).order_by("-created_at")[:1],
        "end_times": END_TIMES,
        "options": LessonOptionsForm.showing(lesson),
        "topics": [topic("group", group.pk)],
    }
    return render(request, "lessons/board.html", context)


def _between_lessons(request: HttpRequest, group: Group, running: Lesson | None) -> HttpResponse:
    """A substitute has no other page. A tournament that the teacher left running is not theirs to deal."""
    last = None if running else lessons.just_ended(group)
    context = {"group": group, "lesson": running, "praised": last and lesson_results.praise_everyone(last)}
    return render(request, "lessons/between_lessons.html", context)
