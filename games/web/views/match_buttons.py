"""The buttons on a match's page. Each calls one service, and goes back to the match."""

from collections.abc import Awaitable, Callable

from asgiref.sync import async_to_sync, sync_to_async
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.views.decorators.http import require_POST

from games.accounts import viewers
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches.domain.table import Table
from games.matches.services import gameplay, invitations, setup, visits
from games.web.decorators import commits_in_steps
from games.web.form_keys import idempotency_key
from games.web.forms import match as forms
from games.web.forms.buttons import ButtonForm
from games.web.forms.table_choice import Choice

ARRANGING = ("options", "forward", "head-start")  # The buttons under "Change the table".


def _button(
    name: str,
    service: Callable[..., Awaitable[Table]],
    form: type[ButtonForm] = ButtonForm,
    *,
    keyed: bool = False,
) -> URLPattern:
    """The form gives the service's arguments. A `keyed` one also takes the form's one-use key."""

    @commits_in_steps
    @require_POST
    @login_required(redirect_field_name="")
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        try:
            arguments = form.read(request.POST) | (
                {"idempotency_key": idempotency_key(request)} if keyed else {}
            )
            table = async_to_sync(service)(match_id, viewers.require(request), **arguments)
        except Refusal as refusal:
            # After `unavailable`, sending the form again must try again.
            if refusal.code in ("forbidden", "not_found", "rate_limited", "unavailable"):
                raise
            messages.error(request, refusal.message)
            # With no fragment, the page opens at the message.
            return _arranging(match_id) if name in ARRANGING else redirect("match", match_id)
        if name in ARRANGING:
            return _arranging(match_id, "arrange")
        return redirect("home") if name == "leave" else redirect("match", table.id)

    return path(f"{name}/", view, name=f"match-{name}")


async def _choose(match_id: str, viewer: Viewer, sent: QueryDict) -> Table:
    await visits.visit(match_id, viewer, able_to_slap=False)
    choice = await sync_to_async(Choice.read)(sent, viewer)
    return await setup.change_options(match_id, viewer, choice.applied_to, choice.group)


def _arranging(match_id: str, fragment: str | None = None) -> HttpResponse:
    return redirect(reverse("match", args=[match_id], query={"arranging": ""}, fragment=fragment))


async def _invite(match_id: str, sender: Viewer, player: int) -> Table:
    table = await visits.visit(match_id, sender, able_to_slap=False)
    await sync_to_async(invitations.invite)(table, sender, player)
    return table


urlpatterns = [
    _button("start", setup.start),
    _button("bot", setup.add_bot, forms.BotForm, keyed=True),
    _button("remove", setup.remove_seat, forms.SeatForm),
    _button("third", setup.add_third_racer),
    _button("act", gameplay.submit, forms.ActionForm),
    _button("options", _choose, forms.OptionsButtonForm),
    _button("code", setup.renew_code, keyed=True),
    _button("forward", setup.move_up, forms.SeatForm, keyed=True),
    _button("head-start", gameplay.set_head_start, forms.HeadStartForm),
    _button("invite", _invite, forms.InviteForm),
    _button("pace", gameplay.set_pace, forms.PaceForm),
    _button("pause", gameplay.set_paused, forms.PauseForm),
    _button("cover", gameplay.hand_to_cover, forms.CoverForm),
    _button("resume", gameplay.resume),
    _button("leave", gameplay.leave),
    _button("rematch", setup.play_again),
]
