"""The buttons on a lesson's board. Each has a route of its own, and goes back to the board."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST

from games.accounts import viewers
from games.events import views as shared
from games.groups.models import Group
from games.lessons.actions import attendance, dealing, lessons
from games.lessons.forms import LessonOptionsForm
from games.lessons.models import Lesson
from games.lessons.views.substitutes import for_whoever_teaches
from games.lib.refusals import broken_form
from games.lib.topics import publish, topic
from games.web import buttons
from games.web.decorators import commits_in_steps
from games.web.errors import refusals_as_messages

Button = Callable[[HttpRequest, Lesson], None]


def _route(button: Button) -> Callable[..., HttpResponseBase]:
    @commits_in_steps
    @require_POST
    @for_whoever_teaches
    def view(request: HttpRequest, group: Group) -> HttpResponse:
        if (lesson := lessons.running(group)) is None:
            return redirect("lesson", group.pk)
        with refusals_as_messages(request):
            button(request, lesson)
        publish(topic("group", group.pk))
        return (
            redirect(lesson) if lesson.ended_at and viewers.current(request) else redirect("lesson", group.pk)
        )

    return view


def _route_unless_in_a_tournament(button: Button) -> Callable[..., HttpResponseBase]:
    """During a tournament the tables are run from its board, and an old tab must not end them."""
    return _route(lambda request, lesson: None if lesson.running_tournament else button(request, lesson))


@commits_in_steps
@require_POST
@for_whoever_teaches
def begin(request: HttpRequest, group: Group) -> HttpResponse:
    """In a running lesson, it shows a new class code."""
    lessons.begin(group)
    return redirect("lesson", group.pk)


@_route_unless_in_a_tournament
def learn_first(request: HttpRequest, lesson: Lesson) -> None:
    lessons.learn_first(lesson)


@_route_unless_in_a_tournament
def deal(request: HttpRequest, lesson: Lesson) -> None:
    dealing.deal(lesson, round_seen=buttons.number(request, "deals_seen"))


@_route_unless_in_a_tournament
def seat_latecomer(request: HttpRequest, lesson: Lesson) -> None:
    dealing.seat_latecomer(lesson, buttons.number(request, "child"))


@_route_unless_in_a_tournament
def set_options(request: HttpRequest, lesson: Lesson) -> None:
    form = LessonOptionsForm(request.POST)
    if not form.is_valid():
        raise broken_form()
    lessons.set_options(
        lesson, form.rules(), form.choices(), has_a_substitutes_choices=viewers.current(request) is None
    )
    messages.success(request, _("Saved for the next deal."))


@_route_unless_in_a_tournament
def finish_tables(request: HttpRequest, lesson: Lesson) -> None:
    lessons.finish_tables(lesson)


pause = _route_unless_in_a_tournament(shared.pause)
resume = _route_unless_in_a_tournament(shared.resume)
set_end_time = _route_unless_in_a_tournament(shared.set_end_time)
set_own_screen = _route(shared.set_own_screen)


@_route
def let_in(request: HttpRequest, lesson: Lesson) -> None:
    attendance.let_in(lesson, buttons.number(request, "child"))


@_route
def turn_away(request: HttpRequest, lesson: Lesson) -> None:
    attendance.turn_away(lesson, buttons.number(request, "child"))


@_route
def release_name(request: HttpRequest, lesson: Lesson) -> None:
    attendance.release(lesson, buttons.number(request, "child"))


@_route
def end(request: HttpRequest, lesson: Lesson) -> None:
    lessons.end(lesson)
