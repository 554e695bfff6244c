"""Making and looking after a group's children."""

from itertools import count
from typing import NamedTuple

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase
from django.shortcuts import get_object_or_404, redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.groups import child_accounts, class_list, membership
from games.accounts.groups.models import Group
from games.lib.refusals import Refusal
from games.matches.services import personal_data
from games.moderation import sanctions
from games.moderation.models import Reason
from games.web.api import schemas
from games.web.current_player import logged_in
from games.web.presentation import links
from games.web.views import shown_secrets
from games.web.views.account import data_of


class PrintedCard(NamedTuple):
    child: int
    password: str
    password_hash: str  # Differs from the child's once a newer card has replaced this one.


@login_required
def add(request: HttpRequest, group_id: int) -> HttpResponse:
    """Nothing is made until a preview comes back with every name as it was shown."""
    group = membership.managed(group_id, logged_in(request))
    context: dict[str, object] = {"group": group, "pasted": request.POST.get("pasted", "")}
    if request.method == "POST":
        rate_limits.spend(rate_limits.TABLES_PER_PLAYER, logged_in(request).pk)
    try:
        if "name" in request.POST:
            typed = [name.strip() for name in request.POST.getlist("name")]
            rows = [int(row) if schemas.is_count(row) else 0 for row in request.POST.getlist("row")]
            numbered = zip(rows if len(rows) == len(typed) else count(1), typed, strict=False)
            entries = [class_list.Entry(row, "", name) for row, name in numbered if name]
            context["entries"] = proposed = child_accounts.propose(group, entries)
            if proposed and not any(entry.note for entry in proposed):
                rate_limits.spend(rate_limits.CHILDREN_PER_ADULT, logged_in(request).pk, len(proposed))
                return _show_cards(
                    request, group, child_accounts.create(group, [entry.name for entry in proposed])
                )
        elif upload := request.FILES.get("file"):
            context["entries"] = child_accounts.propose(group, class_list.read_file(upload.read()))
        elif request.method == "POST":
            context["entries"] = child_accounts.propose(
                group, class_list.read(request.POST.get("pasted", ""))
            )
    except Refusal as refusal:
        if refusal.code == "rate_limited":
            raise
        context["problem"] = refusal.message
    return render(request, "groups/add_children.html", context)


@login_required
def manage(request: HttpRequest, group_id: int, child_id: int) -> HttpResponseBase:
    group = membership.managed(group_id, logged_in(request))
    found = get_object_or_404(group.children, pk=child_id)
    if "card" in request.POST:
        return _show_cards(request, group, child_accounts.new_cards([found]))
    if request.POST.get("do") in sanctions.GROUP_ADULTS_MAY and request.POST.get("reason") in Reason.values:
        sanctions.give(logged_in(request), found, request.POST["do"], request.POST["reason"])
        messages.success(request, _("Saved."))
        return redirect(request.path)
    if "export" in request.POST:
        return data_of(found, reader=logged_in(request))
    if "delete" in request.POST:
        personal_data.delete(found)
        messages.success(request, _("The account is deleted."))
        return redirect(group)
    return render(request, "groups/child.html", {"group": group, "child": found})


@login_required
def cards(request: HttpRequest, group_id: int) -> HttpResponse:
    """Shows the cards that were just made. A POST makes new ones for everyone."""
    group = membership.managed(group_id, logged_in(request))
    if request.method == "POST":
        rate_limits.spend(rate_limits.CHILDREN_PER_ADULT, logged_in(request).pk, group.children.count())
        return _show_cards(request, group, child_accounts.new_cards(group.children.order_by("name_key")))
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


def _show_cards(request: HttpRequest, group: Group, made: list[child_accounts.LoginCard]) -> HttpResponse:
    printed = [PrintedCard(child.pk, password, child.password) for child, password in made]
    return shown_secrets.redirect_to(request, reverse("new-cards", args=[group.pk]), printed)
