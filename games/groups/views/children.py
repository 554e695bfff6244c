"""Looking after a group's children."""

from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import rate_limits, viewers
from games.accounts.actions import devices
from games.accounts.models import Player, by_shown_name
from games.groups.access import managed_group, managed_groups
from games.groups.actions import child_accounts, school_year
from games.groups.forms.children import RenameForm
from games.groups.models import Group
from games.groups.views.needs import needs_of
from games.lessons import term
from games.moderation import audit_log
from games.moderation.actions import sanctions
from games.moderation.deeds import Deed
from games.results import history
from games.web import buttons, links, shown_secrets
from games.web.current_player import require_player
from games.web.decorators import commits_in_steps, deed

RECENT_MATCHES = 5


class PrintedCard(NamedTuple):
    child: int
    password: str
    password_hash: str  # Differs from the child's once a newer card has replaced this one.


@login_required
def manage(request: HttpRequest, group_id: int, child_id: int) -> HttpResponse:
    """Its own form renames the child."""
    group, found = child_of(request, group_id, child_id, even_if_archived=True)
    form = RenameForm(request.POST or None, group, found)
    if form.is_valid():
        child_accounts.rename(
            group, found, form.cleaned_data["name"], login_too=form.cleaned_data["login_too"]
        )
        audit_log.write(
            require_player(request), Deed.CHANGE_PLAYER, player=found.pk, changes=[("name", None, None)]
        )
        messages.success(request, _("Saved."))
        return redirect(request.path)
    matches = history.page(found, viewers.require(request), history.Filters(), size=RECENT_MATCHES).seats
    context = {
        "group": group,
        "child": found,
        "form": form,
        "matches": matches,
        "sanctions": sanctions.in_force(found),
        "term": term.of_a_child(found, term.latest_began_on(group)),
        "needs": needs_of(found),
        "other_groups": managed_groups(viewers.require(request)).exclude(pk=group.pk),
    }
    return render(request, "groups/child.html", context)


@commits_in_steps
@deed
def move(request: HttpRequest, group_id: int, child_id: int) -> HttpResponse:
    group, child = child_of(request, group_id, child_id, even_if_archived=True)
    to = managed_group(buttons.number(request, "group"), viewers.require(request))
    school_year.move_children(to, {child: child.shown_name})
    audit_log.write(require_player(request), Deed.MOVE_CHILD, player=child.pk, group=group.pk)
    return redirect("child", to.pk, child.pk)


@deed
def new_card(request: HttpRequest, group_id: int, child_id: int) -> HttpResponse:
    group, child = child_of(request, group_id, child_id)
    audit_log.write(require_player(request), Deed.NEW_CARD, player=child.pk)
    return show_cards(request, group, child_accounts.new_cards([child]))


@deed
def put_on_this_device(request: HttpRequest, group_id: int, child_id: int) -> HttpResponse:
    _group, child = child_of(request, group_id, child_id)
    if child not in devices.players(request):
        devices.require_room(request)
        devices.add(request, child)
    return redirect("who")


@login_required
def cards(request: HttpRequest, group_id: int) -> HttpResponse:
    """Shows the cards that were just made. A POST makes new ones for everyone."""
    group = managed_group(group_id, viewers.require(request))
    if request.method == "POST":
        rate_limits.spend(rate_limits.CHILDREN_PER_ADULT, require_player(request).pk, group.children.count())
        audit_log.write(require_player(request), Deed.NEW_CARDS, group=group.pk)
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


def child_of(
    request: HttpRequest, group_id: int, child_id: int, *, even_if_archived: bool = False
) -> tuple[Group, Player]:
    """Only for an adult who looks after that group."""
    group = managed_group(group_id, viewers.require(request), even_if_archived=even_if_archived)
    return group, get_object_or_404(group.children, pk=child_id)


def show_cards(request: HttpRequest, group: Group, made: list[child_accounts.LoginCard]) -> HttpResponse:
    printed = [PrintedCard(child.pk, password, child.password) for child, password in made]
    return shown_secrets.redirect_to(request, reverse("new-cards", args=[group.pk]), printed)
