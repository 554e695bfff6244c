"""The buttons on a lesson's board. Each has a route of its own, and goes back to the board."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import redirect
from django.utils.translation import gettext as _

from games.accounts import viewers
from games.events import organiser_controls
from games.events import views as shared
from games.groups.access import managed_group
from games.lessons.actions import attendance, dealing, lessons
from games.lessons.forms import LessonOptionsForm
from games.lessons.models import Lesson
from games.lib.refusals import broken_form
from games.lib.topics import publish, topic
from games.web import buttons
from games.web.decorators import commits_in_steps, deed
from games.web.errors import refusals_as_messages

Button = Callable[[HttpRequest, Lesson], None]


def _route(button: Button) -> Callable[..., HttpResponseBase]:
    @commits_in_steps
    @deed
    def view(request: HttpRequest, group_id: int) -> HttpResponse:
        group = managed_group(group_id, viewers.require(request))
        if (lesson := lessons.running(group)) is None:
            return redirect(group)
        with refusals_as_messages(request):
            button(request, lesson)
        publish(topic("group", group_id))
        return redirect(lesson) if lesson.ended_at else redirect("lesson", group_id)

    return view


def _route_unless_in_a_tournament(button: Button) -> Callable[..., HttpResponseBase]:
    """During a tournament the tables are run from its board, and an old tab must not end them."""
    return _route(lambda request, lesson: None if lesson.running_tournament else button(request, lesson))


@commits_in_steps
@deed
def begin(request: HttpRequest, group_id: int) -> HttpResponse:
    """In a running lesson, it shows a new class code."""
    lessons.begin(managed_group(group_id, viewers.require(request)))
    return redirect("lesson", group_id)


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
    lessons.set_options(lesson, form.rules(), form.cleaned_data["table_size"])
    messages.success(request, _("Saved for the next deal."))


@_route_unless_in_a_tournament
def finish_tables(request: HttpRequest, lesson: Lesson) -> None:
    organiser_controls.finish(lesson)


pause = _route_unless_in_a_tournament(shared.pause)
resume = _route_unless_in_a_tournament(shared.resume)
set_end_time = _route_unless_in_a_tournament(shared.set_end_time)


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
