"""The buttons on a match's page. Each calls one command, and goes back to the match."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

from asgiref.sync import async_to_sync, sync_to_async
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.accounts.models import Player
from games.engine.race import MAX_HEAD_START_MS
from games.lib.refusals import Refusal
from games.matches.domain.table import Table
from games.matches.services import access, gameplay, invitations, setup
from games.web.current_player import require_player
from games.web.decorators import commits_in_steps
from games.web.form_keys import repeat_key
from games.web.forms.buttons import broken_form
from games.web.forms.match import (
    ActionForm,
    BotForm,
    CoverForm,
    HeadStartForm,
    InviteForm,
    SeatForm,
    SwitchForm,
)
from games.web.forms.table_options import OptionsForm


class Press(NamedTuple):
    match_id: str
    player: Player
    data: QueryDict
    repeat_key: str | None


def _button(name: str, command: Callable[[Press], Awaitable[Table]]) -> URLPattern:
    async def run(press: Press) -> Table:
        return await command(press)

    @commits_in_steps
    @require_POST
    @login_required(redirect_field_name="")
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        try:
            table = async_to_sync(run)(
                Press(match_id, require_player(request), request.POST, repeat_key(request))
            )
        except Refusal as refusal:
            # After `unavailable`, sending the form again must try again.
            if refusal.code in ("forbidden", "not_found", "rate_limited", "unavailable"):
                raise
            messages.error(request, refusal.message)
            return redirect("match", match_id)
        if name in ("forward", "head-start"):
            return redirect(reverse("match", args=[match_id], query={"arranging": ""}, fragment="arrange"))
        return redirect("home") if name == "leave" else redirect("match", table.id)

    return path(f"{name}/", view, name=f"match-{name}")


def _add_bot(press: Press) -> Awaitable[Table]:
    return setup.add_bot(press.match_id, press.player, BotForm.read(press.data)["level"], press.repeat_key)


def _remove_seat(press: Press) -> Awaitable[Table]:
    return setup.remove_seat(press.match_id, press.player, SeatForm.read(press.data)["seat"])


def _move_up(press: Press) -> Awaitable[Table]:
    return setup.move_up(press.match_id, press.player, SeatForm.read(press.data)["seat"], press.repeat_key)


def _act(press: Press) -> Awaitable[Table]:
    submission = ActionForm.read(press.data)["action"].submission(timezone.now())
    return gameplay.submit(press.match_id, press.player, submission, able_to_slap=False)


async def _set_options(press: Press) -> Table:
    table = await access.visit(press.match_id, press.player, able_to_slap=False)
    form = await sync_to_async(OptionsForm)(press.data, player=press.player)
    if not form.is_valid():
        raise broken_form()
    return await setup.set_options(press.match_id, press.player, form.options(table.options), form.group())


def _set_head_start(press: Press) -> Awaitable[Table]:
    asked = HeadStartForm.read(press.data)
    ms = min(asked["ms"], MAX_HEAD_START_MS)
    return gameplay.set_head_start(press.match_id, press.player, asked["seat"], ms)


def _set_pace(press: Press) -> Awaitable[Table]:
    is_live = SwitchForm.read(press.data)["live"]
    return gameplay.set_pace(press.match_id, press.player, "live" if is_live else "async")


def _set_paused(press: Press) -> Awaitable[Table]:
    return gameplay.set_paused(press.match_id, press.player, SwitchForm.read(press.data)["pause"])


def _cover(press: Press) -> Awaitable[Table]:
    return gameplay.hand_to_cover(press.match_id, press.player, CoverForm.read(press.data)["seat"])


async def _invite(press: Press) -> Table:
    table = await access.visit(press.match_id, press.player, able_to_slap=False)
    await sync_to_async(invitations.invite)(table, press.player, InviteForm.read(press.data)["player"])
    return table


urlpatterns = [
    _button("start", lambda press: setup.start(press.match_id, press.player)),
    _button("bot", _add_bot),
    _button("remove", _remove_seat),
    _button("third", lambda press: setup.add_third_racer(press.match_id, press.player)),
    _button("act", _act),
    _button("options", _set_options),
    _button("code", lambda press: setup.renew_code(press.match_id, press.player, press.repeat_key)),
    _button("forward", _move_up),
    _button("head-start", _set_head_start),
    _button("invite", _invite),
    _button("pace", _set_pace),
    _button("pause", _set_paused),
    _button("cover", _cover),
    _button("resume", lambda press: gameplay.resume(press.match_id, press.player)),
    _button("leave", lambda press: gameplay.leave(press.match_id, press.player)),
    _button("rematch", lambda press: setup.play_again(press.match_id, press.player)),
]
