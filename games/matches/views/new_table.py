"""With friends: it opens a waiting room, where everything else is chosen."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.forms.guest_name import NameForm
from games.matches.actions import setup
from games.web.decorators import commits_in_steps, get_or_post
from games.web.form_keys import idempotency_key


@commits_in_steps
@get_or_post
def new_table(request: HttpRequest) -> HttpResponse:
    """The page is only for asking a newcomer's name."""
    form = NameForm(request)
    if viewer := form.viewer():
        return redirect("match", setup.open_waiting_room(viewer, idempotency_key(request)))
    return render(request, "matches/new_table.html", {"form": form})
