"""A family's or a class's pages, for its adults."""

from django.contrib.auth.decorators import login_required
from django.db.models import F
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.http import urlencode
from django.views.decorators.http import require_safe

from games.accounts import rate_limits, viewers
from games.accounts.access import may_act_as_adult, require_adult
from games.accounts.models import Separation, by_shown_name
from games.groups.access import managed_group
from games.groups.actions import membership
from games.groups.forms.groups import KeepApartForm, NewGroupForm
from games.groups.models import Group, JoiningLink, Role
from games.groups.views import class_list
from games.groups.views.children import show_cards
from games.lessons.actions import lessons
from games.lib import alphabets
from games.matches.actions import join_requests
from games.moderation import audit_log, inbox
from games.moderation.deeds import Deed
from games.web import buttons, links, shown_secrets
from games.web.current_player import current_player, require_player
from games.web.decorators import adult_required, ask_for_password, deed

RECENT_EVENTS = 3


@adult_required
def mine(request: HttpRequest) -> HttpResponse:
    """Its form makes a group with its children, and can go straight on to a lesson."""
    player = require_player(request)
    form = NewGroupForm(request.POST or None, initial={"is_family": "family" in request.GET})
    if form.is_valid():
        rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, player.pk)
        group, asked = form.instance, form.cleaned_data
        membership.create_group(group, player)
        onward = {class_list.STARTS_A_LESSON: ""} if asked["starts_a_lesson"] else {}
        adding = reverse("add-children", args=[group.pk])
        if not asked["pasted"]:
            return redirect(f"{adding}?{urlencode(onward)}" if onward else group)
        if (chosen := class_list.plain_names(request, group, asked["pasted"])) is None:
            return shown_secrets.redirect_to(request, adding, asked["pasted"], **onward)
        cards = class_list.make_children(request, group, chosen)
        if not asked["starts_a_lesson"]:
            return show_cards(request, group, cards)
        lessons.begin(group)
        return redirect("lesson", group.pk)
    memberships = player.memberships.select_related("group").order_by(
        F("group__archived_at").desc(nulls_first=True), alphabets.in_order("group__name")
    )
    return render(request, "groups/mine.html", {"form": form, "memberships": memberships})


@deed
def leave(request: HttpRequest) -> HttpResponse:
    """If the password is due, the page asks for it."""
    viewer = viewers.require(request)
    require_adult(viewer.player)
    if may_act_as_adult(viewer):
        group = get_object_or_404(Group, pk=buttons.number(request, "group"), memberships__player=viewer.pk)
        membership.remove_adult(group, viewer.pk)
    return redirect("groups")


@require_safe
@login_required
def manage(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    has_a_table = group.is_family and not group.archived_at
    open_links = {link.role: link for link in group.links.all()}
    context = {
        "group": group,
        "inbox": inbox.of(viewers.require(request)),
        "visitors": join_requests.open_to(viewers.require(request)).filter(group=group),
        "join_requests": [],  # This page lists them itself.
        "lesson": lessons.running(group),
        "tournaments": group.tournaments.order_by("-created_at")[:RECENT_EVENTS],
        "lessons": group.lessons.order_by("-began_at")[:RECENT_EVENTS],
        "children": group.children.order_by(by_shown_name()),
        "adults": group.memberships.exclude(role=Role.CHILD).select_related("player"),
        "table_link": has_a_table
        and links.absolute(request, reverse("family-table", args=[group.table_key])),
        "links": [
            (role, link, link and links.absolute(request, reverse("join-group", args=[link.token])))
            for role in (Role.ADULT, Role.MANAGER)
            for link in [open_links.get(role)]
        ],
    }
    return render(request, "groups/manage.html", context)


@deed
def make_link(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request))
    membership.make_link(group, buttons.choice(request, "role", (Role.ADULT, Role.MANAGER)))
    return redirect(group)


@deed
def revoke_link(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request))
    membership.revoke_link(group, buttons.number(request, "link"))
    return redirect(group)


@deed
def remove_adult(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    membership.remove_adult(group, buttons.number(request, "player"))
    return redirect("group", group_id)


@deed
def let_meet_again(request: HttpRequest, group_id: int) -> HttpResponse:
    group = managed_group(group_id, viewers.require(request))
    membership.let_meet_again(group, buttons.number(request, "pair"))
    return redirect("keep-apart", group_id)


@login_required
def keep_apart(request: HttpRequest, group_id: int) -> HttpResponse:
    """A page of its own, since the lesson's board is projected."""
    group = managed_group(group_id, viewers.require(request))
    pairs = Separation.objects.filter(first__managed_by=group, second__managed_by=group)
    form = KeepApartForm(request.POST or None, group)
    if form.is_valid():
        membership.keep_apart(form.cleaned_data["first"].pk, form.cleaned_data["second"].pk)
        return redirect("keep-apart", group_id)
    context = {
        "group": group,
        "lesson": lessons.running(group),
        "form": form,
        "pairs": pairs.select_related("first", "second").order_by("pk"),
    }
    return render(request, "groups/keep_apart.html", context)


def join(request: HttpRequest, token: str) -> HttpResponseBase:
    """The link also lets a newcomer sign up, through the site's door and where sign-ups are closed."""
    link, player = get_object_or_404(JoiningLink, token=token), current_player(request)
    if player is None or player.is_guest:
        return redirect(reverse("account_signup", query={"invitation": token, "next": request.path}))
    require_adult(player)
    if not may_act_as_adult(viewers.require(request)):
        return ask_for_password(request)
    if request.method == "POST":
        membership.join(link, player)
        audit_log.write(
            player, Deed.MANAGE_GROUP if link.role == Role.MANAGER else Deed.JOIN_GROUP, group=link.group_id
        )
        return redirect("groups")
    return render(request, "groups/join.html", {"link": link})
