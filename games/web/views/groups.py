"""A family's or a class's pages, for its adults."""

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse

from games.accounts import rate_limits, viewers
from games.accounts.access import may_act_as_adult
from games.accounts.groups import membership
from games.accounts.groups.models import Group, JoiningLink, Role
from games.accounts.models import Separation, SiteSettings, by_shown_name
from games.events import lessons
from games.matches.models import Seat, Share
from games.matches.services.leaving import leave_matches
from games.moderation import access, audit_log, reports
from games.moderation.models import Report
from games.web.current_player import current_player, require_player
from games.web.decorators import adult_required, ask_for_password
from games.web.forms.groups import (
    GroupButtonsForm,
    GroupForm,
    KeepApartForm,
    LeaveGroupForm,
    LiftSeparationForm,
)
from games.web.presentation import links

RECENT_EVENTS = 3


@adult_required
def mine(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    if leaving := LeaveGroupForm.read(request.POST)["leave"]:
        group = get_object_or_404(Group, pk=leaving, memberships__player=player)
        _remove_adult(group, player.pk)
        return redirect("groups")
    form = GroupForm(request.POST or None)
    if form.is_valid():
        rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, player.pk)
        membership.create_group(form.instance, player)
        return redirect(form.instance)
    return render(
        request, "groups/mine.html", {"form": form, "memberships": player.memberships.select_related("group")}
    )


@login_required
def manage(request: HttpRequest, group_id: int) -> HttpResponse:
    group, asked = (
        membership.managed_group(group_id, viewers.require(request)),
        GroupButtonsForm.read(request.POST),
    )
    if asked["link"] in (Role.ADULT, Role.MANAGER):
        group.links.get_or_create(role=asked["link"])
    elif asked["revoke"]:
        group.links.filter(pk=asked["revoke"]).delete()
    elif asked["report"] and asked["do"] in (reports.DISMISS, *access.GROUP_ADULTS_MAY):
        report = get_object_or_404(Report, pk=asked["report"], player__managed_by=group)
        reports.resolve(viewers.require(request), report, asked["do"])
    elif asked["remove"]:
        _remove_adult(group, asked["remove"])
    if request.method == "POST":
        return redirect(group)
    open_links = {link.role: link for link in group.links.all()}
    context = {
        "group": group,
        "reports": reports.waiting_for(viewers.require(request)).filter(player__managed_by=group),
        "lesson": lessons.running(group),
        "tournaments": group.tournaments.order_by("-created_at")[:RECENT_EVENTS],
        "lessons": group.lessons.order_by("-began_at")[:RECENT_EVENTS],
        "children": group.children.order_by(by_shown_name()),
        "adults": group.memberships.exclude(role=Role.CHILD).select_related("player"),
        "links": [
            (role, link, link and links.absolute(request, reverse("join-group", args=[link.token])))
            for role in (Role.ADULT, Role.MANAGER)
            for link in [open_links.get(role)]
        ],
    }
    return render(request, "groups/manage.html", context)


@login_required
def keep_apart(request: HttpRequest, group_id: int) -> HttpResponse:
    """A page of its own, since the lesson's board is projected."""
    group = membership.managed_group(group_id, viewers.require(request))
    pairs = Separation.objects.filter(first__managed_by=group)
    if lifted := LiftSeparationForm.read(request.POST)["lift"]:
        pairs.filter(pk=lifted).delete()
        return redirect("keep-apart", group_id)
    form = KeepApartForm(request.POST or None, group)
    if form.is_valid():
        form.save()
        return redirect("keep-apart", group_id)
    context = {
        "group": group,
        "lesson": lessons.running(group),
        "form": form,
        "pairs": pairs.select_related("first", "second").order_by("pk"),
    }
    return render(request, "groups/keep_apart.html", context)


def join(request: HttpRequest, token: str) -> HttpResponseBase:
    """The link also takes a newcomer through the site's door, to sign up."""
    link, player = get_object_or_404(JoiningLink, token=token), current_player(request)
    if player is None or player.is_guest:
        if player is None and not SiteSettings.current().signups_open:
            return redirect_to_login(request.path)
        return redirect(reverse("account_signup", query={"invitation": token, "next": request.path}))
    membership.require_adult(player)
    if not may_act_as_adult(viewers.require(request)):
        return ask_for_password(request)
    if request.method == "POST":
        membership.join(link, player)
        audit_log.write(player, f"join group {link.group_id} as {link.role}", "the group's invitation link")
        return redirect("groups")
    return render(request, "groups/join.html", {"link": link})


def _remove_adult(group: Group, adult: int) -> None:
    """They also leave the group's tables. Any link to a replay of theirs may be one that they made."""
    seats = Seat.objects.filter(player=adult, player__managed_by=None, match__group=group.pk)
    membership.remove_adult(group, adult)
    Share.objects.filter(match__in=seats.values("match")).delete()
    leave_matches(seats)
