"""The lobby's list of tables, and its Quick play button."""

from asgiref.sync import async_to_sync
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts import viewers
from games.matches.runtime.presence import LOBBY
from games.matches.services import lobby, quick_play
from games.web.decorators import commits_in_steps, get_or_post
from games.web.form_keys import idempotency_key
from games.web.forms.guest_name import NameForm


@commits_in_steps
@get_or_post
def show_lobby(request: HttpRequest) -> HttpResponse:
    form = NameForm(request)
    if viewer := form.viewer():
        return redirect("match", async_to_sync(quick_play.find_table)(viewer, idempotency_key(request)).id)
    if viewer := viewers.current(request):
        async_to_sync(lobby.look_in)(viewer)
        async_to_sync(quick_play.note_gone)(viewer)
    context = {
        "form": form,
        "tables": lobby.listing(viewer),
        "topics": lobby.topics_for(viewer),
        "present_at": [LOBBY],
    }
    return render(request, "start/lobby.html", context)
