"""Looking after a group's children."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import devices, rate_limits, viewers
from games.accounts.groups import child_accounts, membership
from games.accounts.groups.models import Group
from games.accounts.models import by_shown_name
from games.matches.services import history, personal_data
from games.moderation import access, sanctions
from games.moderation.models import Reason
from games.web import shown_secrets
from games.web.current_player import require_player
from games.web.decorators import get_or_post, password_required
from games.web.forms.children import ChildButtonsForm, RenameForm
from games.web.presentation import links
from games.web.views.account import data_of

RECENT_MATCHES = 5


class PrintedCard(NamedTuple):
    child: int
    password: str
    password_hash: str  # Differs from the child's once a newer card has replaced this one.


@login_required
def manage(request: HttpRequest, group_id: int, child_id: int) -> HttpResponseBase:
    group = membership.managed_group(group_id, viewers.require(request))
    found = get_object_or_404(group.children, pk=child_id)
    asked = ChildButtonsForm.read(request.POST)
    if asked["card"]:
        return show_cards(request, group, child_accounts.new_cards([found]))
    if asked["do"] in access.GROUP_ADULTS_MAY and asked["reason"] in Reason.values:
        sanctions.give(viewers.require(request), found, asked["do"], asked["reason"])
        messages.success(request, _("Saved."))
        return redirect(request.path)
    if asked["keep_here"]:
        if found not in devices.players(request):
            devices.require_room(request)
            devices.add(request, found)
        return redirect("who")
    form = RenameForm(request.POST if asked["rename"] else None, group, found)
    if form.is_valid():
        child_accounts.rename(
            group, found, form.cleaned_data["name"], login_too=form.cleaned_data["login_too"]
        )
        messages.success(request, _("Saved."))
        return redirect(request.path)
    matches = history.page(found, viewers.require(request), history.Filters(), size=RECENT_MATCHES).seats
    context = {"group": group, "child": found, "form": form, "matches": matches}
    return render(request, "groups/child.html", context | {"sanctions": sanctions.in_force(found)})


@require_safe
@password_required
def download(request: HttpRequest, group_id: int, child_id: int) -> HttpResponseBase:
    group = membership.managed_group(group_id, viewers.require(request))
    return data_of(request, get_object_or_404(group.children, pk=child_id))


@get_or_post
@password_required
def delete(request: HttpRequest, group_id: int, child_id: int) -> HttpResponse:
    group = membership.managed_group(group_id, viewers.require(request))
    child = get_object_or_404(group.children, pk=child_id)
    if request.method == "POST":
        personal_data.delete(child)
        messages.success(request, _("The account is deleted."))
        return redirect(group)
    return render(request, "groups/delete_child.html", {"group": group, "child": child})


@login_required
def cards(request: HttpRequest, group_id: int) -> HttpResponse:
    """Shows the cards that were just made. A POST makes new ones for everyone."""
    group = membership.managed_group(group_id, viewers.require(request))
    if request.method == "POST":
        rate_limits.spend(rate_limits.CHILDREN_PER_ADULT, require_player(request).pk, group.children.count())
        return show_cards(request, group, child_accounts.new_cards(group.children.order_by(by_shown_name())))
    printed = shown_secrets.read(request, list[PrintedCard]) or []
    found = group.children.in_bulk([card.child for card in printed])
    still_good = [
        child_accounts.LoginCard(found[card.child], card.password)
        for card in printed
        if card.child in found and found[card.child].password == card.password_hash
    ]
    login_link = links.absolute(request, reverse("account_login"))
    return render(
        request, "groups/cards.html", {"group": group, "cards": still_good, "login_link": login_link}
    )


def show_cards(request: HttpRequest, group: Group, made: list[child_accounts.LoginCard]) -> HttpResponse:
    printed = [PrintedCard(child.pk, password, child.password) for child, password in made]
    return shown_secrets.redirect_to(request, reverse("new-cards", args=[group.pk]), printed)
