"""The adult's page during a lesson, and its buttons."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts import viewers
from games.accounts.groups import membership
from games.events import dealing, lessons
from games.events.models import Event, Lesson
from games.lib.refusals import broken_form
from games.lib.topics import publish, topic
from games.web.decorators import commits_in_steps
from games.web.errors import refusals_as_messages
from games.web.forms.lessons import LessonButtonsForm, LessonOptionsForm
from games.web.presentation import lesson_board, links
from games.web.views import organiser_buttons


@commits_in_steps
@login_required
def board(request: HttpRequest, group_id: int) -> HttpResponse:
    group = membership.managed_group(group_id, viewers.require(request))
    if request.method == "POST" and LessonButtonsForm.read(request.POST)["begin"]:
        lessons.begin(group)
    lesson = lessons.running(group)
    if lesson is None:
        return redirect(group)
    if (tournament := lesson.running_tournament) and not LessonButtonsForm.read(request.POST)["end"]:
        return redirect("tournament-board", tournament.key)  # The two are one event, with one board.
    if request.method == "POST":
        with refusals_as_messages(request):
            _carry_out(request, lesson)
        publish(topic("group", group_id))
        return redirect(lesson) if lesson.ended_at else redirect("lesson", group_id)
    chosen = {"table_size": lesson.table_size, **LessonOptionsForm.showing_rules(lesson.rules)}
    context = {
        "group": group,
        "lesson": lesson,
        "board": lesson_board.board(lesson),
        "link": links.invite(request, lesson.code) if lesson.valid_code else None,
        "address": links.absolute(request, "/join/"),
        "unfinished": group.tournaments.filter(is_live=True, ended_at=None).order_by("-created_at")[:1],
        "end_times": organiser_buttons.END_TIMES,
        "options": LessonOptionsForm(initial=chosen),
        "topics": [topic("group", group_id)],
    }
    return render(request, "groups/lesson.html", context)


def _carry_out(request: HttpRequest, lesson: Lesson) -> None:
    asked = LessonButtonsForm.read(request.POST)
    if asked["deal"] is not None:
        dealing.deal(lesson, round_seen=asked["deal"])
    elif asked["seat"]:
        dealing.seat_latecomer(lesson, asked["seat"])
    elif asked["choose"]:
        _save_options(lesson, request.POST)
        messages.success(request, _("Saved for the next deal."))
    elif asked["end"]:
        lessons.end(lesson)
    else:
        organiser_buttons.carry_out(asked, lesson, lesson)


def _save_options(lesson: Lesson, sent: QueryDict) -> None:
    form = LessonOptionsForm(sent)
    if not form.is_valid():
        raise broken_form()
    Event.objects.filter(pk=lesson.pk).update(rules=form.rules(), table_size=form.cleaned_data["table_size"])
