"""The two sides of taking a guest into a group."""

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts import rate_limits, viewers
from games.groups.access import managed_group
from games.groups.actions import guest_codes
from games.groups.forms.children import ChildNameForm, GuestCodeForm
from games.groups.views.children import show_cards
from games.lib.refusals import Refusal
from games.lib.topics import topic
from games.matches.actions import guest_adoption
from games.web import code_guesses
from games.web.current_player import require_player
from games.web.decorators import commits_in_steps


@login_required
def show_code(request: HttpRequest) -> HttpResponse:
    """The guest's page. It changes by itself once an adult has taken them in."""
    player = require_player(request)
    if not (player.is_guest or player.is_child):
        raise Refusal("forbidden", _("You have an account. Ask the group's adult for a link."))
    if request.method == "POST":
        if player.is_guest:
            guest_codes.issue(viewers.require(request))
        return redirect("guest-code")
    context = {"code": guest_codes.of(player), "topics": [topic("matches", player.pk)]}
    return render(request, "groups/guest_code.html", context)


@commits_in_steps
@login_required
def adopt_guest(request: HttpRequest, group_id: int) -> HttpResponse:
    """The adult types the code, sees whose it is, and then gives the child their name."""
    adult = viewers.require(request)
    group = managed_group(group_id, adult)
    form = GuestCodeForm(request.POST or None)
    context: dict[str, object] = {"group": group, "form": form}
    if not form.is_valid():
        return render(request, "groups/adopt_guest.html", context)
    try:
        with rate_limits.counting_failures(*code_guesses.limits_for(request, adult)):
            code = guest_codes.find(form.cleaned_data["code"])
    except Refusal as refusal:
        if refusal.code != "not_found":
            raise
        form.add_error("code", refusal.message)
        return render(request, "groups/adopt_guest.html", context)
    naming = ChildNameForm(request.POST if form.cleaned_data["confirm"] else None, group, code.player)
    if naming.is_valid():
        return show_cards(request, group, [guest_adoption.adopt(code, group, naming.cleaned_data["name"])])
    context |= {"form": naming, "code": code, "to_leave": guest_adoption.matches_to_leave(code.player, group)}
    return render(request, "groups/adopt_guest.html", context)
