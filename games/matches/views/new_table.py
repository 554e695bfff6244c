"""The page that opens a table."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts import viewers
from games.accounts.forms.guest_name import NameForm
from games.matches.actions import invitations, setup
from games.matches.domain.table import Options
from games.matches.forms.buttons import NewTableButtonForm
from games.matches.forms.table_options import OptionsForm
from games.web.decorators import commits_in_steps, get_or_post
from games.web.errors import refusals_as_messages
from games.web.form_keys import idempotency_key


@commits_in_steps
@get_or_post
def new_table(request: HttpRequest) -> HttpResponse:
    """A button that sends no options gets the usual ones, which the waiting room can change."""
    asked = NewTableButtonForm.read(request.POST)
    sent = request.POST if asked["seats"] else None
    form, chosen = NameForm(request), OptionsForm(sent, viewer=viewers.current(request))
    if (sent is None or chosen.is_valid()) and (viewer := form.viewer()):
        options = Options(bot_delay_ms=viewer.player.bot_delay_ms)
        options, group = (chosen.options(options), chosen.group()) if sent else (options, None)
        table = setup.create(
            viewer, options, [], group=group, able_to_slap=False, idempotency_key=idempotency_key(request)
        )
        if friend := asked["friend"]:
            with refusals_as_messages(request):
                invitations.invite(table, viewer, friend)
        return redirect("match", table.id)
    return render(request, "matches/new_table.html", {"form": form, "options": chosen})
