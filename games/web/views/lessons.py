"""A lesson: the adult's board, and the children's way in."""

import math
from typing import Any

from asgiref.sync import async_to_sync
from django.contrib import messages
from django.contrib.auth import login
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.groups import membership
from games.events import lessons, organiser_controls
from games.events.models import Lesson
from games.lib.refusals import Refusal
from games.matches.domain import player_view
from games.matches.runtime.coordinator import coordinator
from games.web import code_guesses
from games.web.current_player import current_player, require_player
from games.web.decorators import commits_in_steps
from games.web.form_keys import browser_id
from games.web.forms.lessons import ChildsNameForm, LessonButtonsForm
from games.web.presentation import links


@commits_in_steps
@login_required
def board(request: HttpRequest, group_id: int) -> HttpResponse:
    group = membership.managed_group(group_id, require_player(request))
    asked = LessonButtonsForm.read(request.POST)
    if asked["begin"]:
        lessons.begin(group)
    lesson = lessons.running(group)
    if lesson is None:
        return redirect(group)
    if request.method == "POST":
        try:
            _carry_out(lesson, asked)
        except Refusal as refusal:
            if refusal.code == "unavailable":  # Sending the form again must try again.
                raise
            messages.error(request, refusal.message)
        return redirect("lesson", group_id)
    attendances = list(lesson.attendances.select_related("child").order_by("child__name_key"))
    current = lesson.matches.filter(pk__in=[each.match_id for each in attendances]).order_by("created_at")
    views = [player_view.view(async_to_sync(coordinator().table)(match.pk), None, ()) for match in current]
    now = timezone.now()
    context = {
        "group": group,
        "lesson": lesson,
        "link": links.invite(request, lesson.code) if lesson.code_expires_at > now else None,
        "address": links.absolute(request, "/join/"),
        "attendances": [(each, now - each.seen_at < lessons.PRESENT_FOR) for each in attendances],
        "waiting": sum(each.match_id is None for each in attendances),
        "end_times": (5, 10, 15, 20),
        "tables": views,
        "is_playing": any(view["status"] == "playing" for view in views),
        "is_paused": any(view["paused"] for view in views),
        "minutes_left": lesson.ends_at and max(0, math.ceil((lesson.ends_at - now).total_seconds() / 60)),
    }
    return render(request, "groups/lesson.html", context)


def _carry_out(lesson: Lesson, asked: dict[str, Any]) -> None:
    if asked["deal"] is not None:
        lessons.deal(lesson, round_seen=asked["deal"])
    elif asked["pause"] or asked["unpause"]:
        organiser_controls.set_paused(lesson, asked["pause"])
    elif asked["minutes"] is not None:
        organiser_controls.set_end(lesson, min(asked["minutes"], 120))
    elif asked["release"]:
        lessons.release(lesson, asked["release"])
    elif asked["finish"]:
        organiser_controls.finish(lesson)
    elif asked["end"]:
        lessons.end(lesson)


def tap_name(request: HttpRequest, code: str) -> HttpResponse:
    with rate_limits.counting_failures(*code_guesses.limits_for(request, request.user)):
        lesson = lessons.with_code(code)
        if lesson is None:
            raise Refusal("not_found", _("That class code is too old. Ask your teacher for a new one."))
    player = current_player(request)
    if player and lesson.attendances.filter(child=player).exists():
        return redirect("in-lesson")
    if request.method == "POST":
        try:
            login(
                request,
                lessons.claim(lesson, ChildsNameForm.read(request.POST)["child"], browser_id(request)),
            )
            return redirect("in-lesson")
        except Refusal as refusal:
            messages.error(request, refusal.message)
    return render(
        request,
        "groups/tap_name.html",
        {"group": lesson.group, "children": lessons.unclaimed(lesson, browser_id(request))},
    )


def wait(request: HttpRequest) -> HttpResponse:
    where = _place(request)
    return render(request, "groups/wait.html") if where == request.path else redirect(where)


def place(request: HttpRequest) -> HttpResponse:
    return HttpResponse(_place(request), content_type="text/plain")


def _place(request: HttpRequest) -> str:
    attendance = (player := current_player(request)) and lessons.attendance_of(player)
    return attendance.place if attendance else "/"
