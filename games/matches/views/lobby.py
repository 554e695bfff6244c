"""The lobby's list of tables, and its Quick play button."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts import viewers
from games.accounts.forms.guest_name import NameForm
from games.matches import lobby
from games.matches.actions import quick_play
from games.matches.runtime.presence import LOBBY
from games.web.decorators import commits_in_steps, get_or_post
from games.web.form_keys import idempotency_key


@commits_in_steps
@get_or_post
def show_lobby(request: HttpRequest) -> HttpResponse:
    form = NameForm(request)
    if viewer := form.viewer():
        return redirect("match", quick_play.find_table(viewer, idempotency_key(request)).id)
    if viewer := viewers.current(request):
        lobby.look_in(viewer)
        quick_play.note_gone(viewer)
    context = {
        "form": form,
        "tables": lobby.listing(viewer),
        "topics": lobby.topics_for(viewer),
        "present_at": [LOBBY],
    }
    return render(request, "matches/lobby.html", context)
