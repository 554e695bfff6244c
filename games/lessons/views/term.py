"""The term's page for a group, and for one child."""

from datetime import date

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.events import workbooks
from games.groups.access import managed_group
from games.groups.models import Group
from games.groups.views.children import child_of
from games.lessons import term
from games.lessons.forms import SinceForm

EARLIEST = date(2000, 1, 1)


@require_safe
@login_required
def of_the_group(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    found = term.of_a_group(group, _since(request, group))
    if "download" in request.GET:
        note = _("A number is the matches played in that lesson. An empty cell is a child who did not come.")
        return workbooks.download(f"term-{found.since}", {_("The term"): term.sheet(found)}, [note])
    context = {"group": group, "term": found, "form": SinceForm(initial={"since": found.since})}
    return render(request, "lessons/term.html", context)


@require_safe
@login_required
def of_a_child(request: HttpRequest, group_id: int, child_id: int) -> HttpResponse:
    group, child = child_of(request, group_id, child_id, even_if_archived=True)
    found = term.of_a_child(child, _since(request, group))
    context = {
        "group": group,
        "child": child,
        "term": found,
        "form": SinceForm(initial={"since": found.since}),
    }
    return render(request, "lessons/report.html", context)


def _since(request: HttpRequest, group: Group) -> date:
    since: date = SinceForm.read(request.GET)["since"] or term.latest_began_on(group)
    return max(since, EARLIEST)
