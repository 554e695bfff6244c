"""A lesson's results, for the group's adults."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, render
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.groups.access import managed_group
from games.lessons import lesson_results


@require_safe
@login_required
def show(request: HttpRequest, group_id: int, lesson_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    lesson = get_object_or_404(group.lessons, pk=lesson_id)
    if "download" in request.GET:
        return lesson_results.workbook(lesson)
    matches = lesson_results.matches(lesson)
    context = {"group": group, "lesson": lesson, "matches": matches, "totals": lesson_results.totals(matches)}
    praised = lesson_results.praise_everyone(lesson) if lesson.ended_at else []
    return render(request, "lessons/results.html", context | {"praised": praised})


@require_safe
@login_required
def earlier(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    return render(
        request, "lessons/earlier.html", {"group": group, "lessons": group.lessons.order_by("-began_at")}
    )
