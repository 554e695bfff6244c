"""The inbox, and what a group's adults can decide."""

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.accounts.viewers import Viewer
from games.groups.views.children import child_of
from games.lib.topics import topic
from games.moderation import impartiality, inbox, log_reading
from games.moderation.access import GROUP_ADULTS_MAY
from games.moderation.actions import reports, sanctions
from games.moderation.models import Reason, Sanction
from games.web import buttons
from games.web.decorators import deed


@require_safe
@login_required
def show_inbox(request: HttpRequest) -> HttpResponse:
    viewer = viewers.require(request)
    if viewer.player.is_staff and not (viewer.moderates or viewer.managed_groups):
        return redirect("mfa_activate_totp")
    return render(request, "moderation/inbox_page.html", inbox_context(viewer))


def inbox_context(viewer: Viewer) -> dict[str, object]:
    found = inbox.of(viewer)
    deciders = impartiality.Deciders(found.appeals)
    return {
        "inbox": found,
        "appeals": [(each, deciders.may_decide(viewer, each)) for each in found.appeals],
        "news": log_reading.lines(found.news),
        "join_requests": [],  # The inbox lists them itself.
        "topics": [topic("inbox")],
    }


@deed
def resolve_report(request: HttpRequest) -> HttpResponse:
    """Staff have more choices on the report's own page."""
    viewer, number = viewers.require(request), buttons.number(request, "report")
    if found := next((each for each in inbox.of(viewer).reports if each.pk == number), None):
        reports.resolve(viewer, found, buttons.choice(request, "kind", (reports.DISMISS, *GROUP_ADULTS_MAY)))
    else:
        messages.info(request, _("Someone else has just dealt with this report."))
    return redirect("inbox")


@deed
def lift(request: HttpRequest) -> HttpResponse:
    sanctions.lift(viewers.require(request), _sanction_of_a_child(request), "")
    return redirect(buttons.onward(request))


@deed
def turn_down_appeal(request: HttpRequest) -> HttpResponse:
    sanctions.turn_down_appeal(viewers.require(request), _sanction_of_a_child(request), "")
    return redirect("inbox")


@deed
def mark_news_read(request: HttpRequest) -> HttpResponse:
    inbox.mark_news_read(viewers.require(request), buttons.number(request, "up_to"))
    return redirect("inbox")


@deed
def sanction_child(request: HttpRequest, group_id: int, child_id: int) -> HttpResponse:
    _group, child = child_of(request, group_id, child_id)
    kind, reason = (
        buttons.choice(request, "kind", GROUP_ADULTS_MAY),
        buttons.choice(request, "reason", Reason.values),
    )
    sanctions.give(viewers.require(request), child, kind, reason)
    messages.success(request, _("Saved."))
    return redirect("child", group_id, child_id)


def _sanction_of_a_child(request: HttpRequest) -> Sanction:
    theirs = Sanction.objects.filter(player__managed_by__in=viewers.require(request).managed_groups)
    return get_object_or_404(theirs, pk=buttons.number(request, "sanction"))
