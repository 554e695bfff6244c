"""The page behind a family's lasting link."""

from uuid import UUID

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import door, viewers
from games.accounts.actions import devices
from games.groups.access import managed_group
from games.lib.refusals import Refusal
from games.lib.topics import topic
from games.matches import access
from games.matches.actions import family_table
from games.matches.domain import who_may_sit
from games.matches.views import join_requests
from games.web.decorators import commits_in_steps, deed, get_or_post


@commits_in_steps
@get_or_post
def page(request: HttpRequest, key: UUID) -> HttpResponse:
    """Its own form takes a seat."""
    family, viewer = family_table.families().filter(table_key=key).first(), viewers.current(request)
    if family is None:
        raise Refusal("not_found", _("This link no longer works. Ask the family for their new one."))
    if request.method == "POST":  # Only to make a guest. The page itself does not show the site's name.
        door.let_through(request)
    members_here = [each.player for each in devices.viewers_at(request) if family.pk in each.groups]
    if viewer is None and members_here:
        return redirect(reverse("who", query={"next": request.path}))
    if viewer is None or family.pk not in viewer.groups:
        if not access.may_ask_group(viewer, family.pk):
            raise who_may_sit.not_welcome()
        return join_requests.ask(request, family.pk, None)
    if request.method == "POST":
        match = family_table.sit_down(family, viewer)
        return redirect(match) if match.status == "waiting" else redirect("join", match.code)
    found = family_table.current(family, viewer)
    if found and found.status == "playing":
        return redirect("join", found.code)
    context = {"family": family, "match": found, "topics": [topic("group", family.pk)]}
    return render(request, "matches/family_table.html", context)


@deed
def renew_link(request: HttpRequest, group_id: int) -> HttpResponse:
    family_table.renew_link(managed_group(group_id, viewers.require(request)))
    return redirect(reverse("group", args=[group_id], fragment="family-table"))
