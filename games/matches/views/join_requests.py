"""The two sides of letting someone from outside a group sit at its table."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.forms.guest_name import NameForm
from games.lib.topics import topic
from games.matches import access
from games.matches.actions import join_requests, shared_tables
from games.matches.domain import who_may_sit
from games.matches.models import JoinRequest
from games.matches.runtime import live_tables
from games.web import buttons
from games.web.decorators import commits_in_steps, deed


def ask(request: HttpRequest, group: int, match_id: str | None) -> HttpResponse:
    """For the link to a group's table. It names nobody at the table, nor their group."""
    viewer = viewers.current(request)
    asked = join_requests.of(group, viewer.player if viewer else None)
    if asked and asked.is_refused:
        raise who_may_sit.not_welcome()
    form = NameForm(request, is_a_visitor=True)
    if viewer := form.viewer():
        if not access.may_ask_group(viewer, group):  # A guest who was made just now may be beside a child.
            raise who_may_sit.not_welcome()
        join_requests.ask(match_id, viewer, group)
        return redirect(request.path)
    context: dict[str, object] = {"form": form, "is_waiting": asked and asked.match_id == match_id}
    if asked:
        context["topics"] = [
            topic("entry", asked.player_id),
            *([topic("match", match_id)] if match_id else []),
        ]
    return render(request, "matches/ask_to_join.html", context)


@commits_in_steps
@deed
def let_in(request: HttpRequest) -> HttpResponse:
    return _answer(request, join_requests.let_in)


@commits_in_steps
@deed
def turn_away(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("Until tomorrow, you can still let them in from your group's page."))
    return _answer(request, join_requests.turn_away)


@deed
def put_aside(request: HttpRequest) -> HttpResponse:
    messages.info(request, _("Until tomorrow, you can still let them in from your group's page."))
    return _answer(request, join_requests.put_aside)


def _answer(request: HttpRequest, answer: Callable[[JoinRequest], None]) -> HttpResponse:
    """A request that another adult has answered is simply gone."""
    waiting, onward = join_requests.open_to(viewers.require(request)), buttons.onward(request)
    if found := waiting.filter(pk=buttons.number(request, "request")).first():
        answer(found)
    if found and found.match and onward == found.match.get_absolute_url():
        # An adult who borrowed the children's tablet to answer gives it back.
        seated = shared_tables.at_this_device(live_tables.load(found.match.id), devices.viewers_at(request))
        if child := next((each for each in seated if not each.is_protected), None):
            devices.switch(request, child)
    return redirect(onward)
