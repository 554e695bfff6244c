"""The grid of a group's children by their needs."""

from collections.abc import Iterable

from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts import viewers
from games.accounts.models import Player, by_shown_name
from games.groups.access import managed_group
from games.groups.forms.children import NeedsForm
from games.groups.needs import NEEDS, Need, set_needs
from games.web import buttons
from games.web.decorators import get_or_post


@get_or_post
@login_required
def grid(request: HttpRequest, group_id: int) -> HttpResponse:
    """A child's own page sends its boxes here too."""
    group = managed_group(group_id, viewers.require(request))
    if request.method == "POST":
        having = NeedsForm.read(request.POST)
        set_needs(group.children.filter(pk__in=having.pop("shown")), having)
        messages.success(request, _("Saved. It holds from each child's next table."))
        return redirect(buttons.onward(request))
    rows = [(child, needs_of(child)) for child in group.children.order_by(by_shown_name())]
    return render(request, "groups/needs.html", {"group": group, "needs": NEEDS, "rows": rows})


def needs_of(child: Player) -> Iterable[tuple[Need, bool]]:
    return [(need, getattr(child, need.field)) for need in NEEDS]
