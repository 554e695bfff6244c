"""The buttons on a match's page. Each calls one action, and goes back to the match."""

from collections.abc import Callable

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse

from games.accounts import viewers
from games.accounts.viewers import Viewer
from games.lib.bridge import on_loop
from games.lib.refusals import Refusal
from games.matches.actions import gameplay, invitations, quick_play, setup, table_controls, visits
from games.matches.domain.play import Submission
from games.matches.domain.table import Table
from games.matches.forms import buttons as forms
from games.matches.forms.table_choice import Choice
from games.web.buttons import ButtonForm
from games.web.decorators import commits_in_steps, deed
from games.web.form_keys import idempotency_key

ARRANGING = ("options", "forward", "head-start")  # The buttons under "Change the table".


def _button(
    name: str,
    action: Callable[..., Table],
    form: type[ButtonForm] = ButtonForm,
    *,
    keyed: bool = False,
) -> URLPattern:
    """The form gives the action's arguments. A `keyed` one also takes the form's one-use key."""

    @commits_in_steps
    @deed
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        try:
            arguments = form.read(request.POST) | (
                {"idempotency_key": idempotency_key(request)} if keyed else {}
            )
            table = action(match_id, viewers.require(request), **arguments)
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


def _act(match_id: str, viewer: Viewer, submission: Submission) -> Table:
    return on_loop(gameplay.submit, match_id, viewer, submission, able_to_slap=False)


def _choose(match_id: str, viewer: Viewer, sent: QueryDict) -> Table:
    visits.look(match_id, viewer)
    choice = Choice.read(sent, viewer)
    return setup.change_options(match_id, viewer, choice.applied_to, choice.group)


def _arranging(match_id: str, fragment: str | None = None) -> HttpResponse:
    return redirect(reverse("match", args=[match_id], query={"arranging": ""}, fragment=fragment))


def _invite(match_id: str, sender: Viewer, player: int) -> Table:
    table = visits.look(match_id, sender)
    invitations.invite(table, sender, player)
    return table


urlpatterns = [
    _button("start", setup.start),
    _button("bot", setup.add_bot, forms.BotForm, keyed=True),
    _button("remove", setup.remove_seat, forms.SeatForm),
    _button("find", quick_play.find_players),
    _button("third", setup.add_third_racer),
    _button("act", _act, forms.ActionForm),
    _button("options", _choose, forms.OptionsButtonForm),
    _button("code", setup.renew_code, keyed=True),
    _button("forward", setup.move_up, forms.SeatForm, keyed=True),
    _button("head-start", table_controls.set_head_start, forms.HeadStartForm),
    _button("invite", _invite, forms.InviteForm),
    _button("pace", table_controls.set_pace, forms.PaceForm),
    _button("pause", table_controls.set_paused, forms.PauseForm),
    _button("cover", table_controls.hand_to_cover, forms.CoverForm),
    _button("resume", table_controls.resume),
    _button("leave", table_controls.leave),
    _button("rematch", setup.play_again),
]
