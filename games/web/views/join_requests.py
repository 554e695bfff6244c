"""The two sides of letting someone from outside a group sit at its table."""

from asgiref.sync import async_to_sync
from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.views.decorators.http import require_POST

from games.accounts import devices, viewers
from games.accounts.models import SiteSettings
from games.lib.topics import topic
from games.matches import access
from games.matches.domain import permissions
from games.matches.domain.table import Table
from games.matches.runtime.coordinator import coordinator
from games.matches.services import join_requests, shared_tables
from games.web.decorators import commits_in_steps
from games.web.forms.groups import JoinRequestForm
from games.web.forms.guest_name import NameForm
from games.web.redirects import safe_path


def ask(request: HttpRequest, table: Table) -> HttpResponse:
    """For the table's link. It names nobody at the table, nor their group."""
    viewer = viewers.current(request)
    if viewer is None and not SiteSettings.current().guests_open:
        return redirect_to_login(request.path)
    asked = join_requests.of(table, viewer.player if viewer else None)
    if asked and asked.is_refused:
        raise permissions.not_welcome()
    form = NameForm(request)
    if viewer := form.viewer():
        if not access.may_ask_to_join(viewer, table):  # A guest who was made just now may be beside a child.
            raise permissions.not_welcome()
        join_requests.ask(table, viewer)
        return redirect(request.path)
    context: dict[str, object] = {"form": form, "is_waiting": asked and asked.match_id == table.id}
    if asked:
        context["topics"] = [topic("entry", asked.player_id), topic("match", table.id)]
    return render(request, "start/ask_to_join.html", context)


@commits_in_steps
@require_POST
@login_required(redirect_field_name="")
def answer(request: HttpRequest) -> HttpResponse:
    """A request that another adult has answered is simply gone."""
    asked, waiting = JoinRequestForm.read(request.POST), join_requests.waiting_for(viewers.require(request))
    if found := waiting.filter(pk=asked["let_in"]).first():
        join_requests.let_in(found)
    elif found := waiting.filter(pk=asked["turn_away"]).first():
        join_requests.turn_away(found)
    if found and asked["next"] == found.match.get_absolute_url():
        # An adult who borrowed the children's tablet to answer gives it back.
        table = async_to_sync(coordinator().table)(found.match_id)
        seated = shared_tables.at_this_device(table, devices.viewers_at(request))
        if child := next((each for each in seated if not each.is_protected), None):
            devices.switch(request, child)
    return redirect(safe_path(asked["next"]))
