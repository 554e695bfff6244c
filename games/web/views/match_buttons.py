"""The buttons on a match's page. Each calls one command, and goes back to the match."""

from collections.abc import Awaitable, Callable
from typing import NamedTuple

import msgspec
from asgiref.sync import async_to_sync, sync_to_async
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path, reverse
from django.utils import timezone
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from games.accounts.models import Player
from games.bots import LEVELS
from games.engine.race import MAX_HEAD_START_MS
from games.lib.refusals import Refusal
from games.matches.domain.table import Table
from games.matches.services import access, gameplay, invitations, setup
from games.web.api import schemas
from games.web.current_player import broken_form, logged_in, posted_number
from games.web.forms.table_options import OptionsForm
from games.web.middleware.repeated_forms import commits_in_steps, repeat_key


class Press(NamedTuple):
    match_id: str
    player: Player
    form: QueryDict
    repeat_key: str | None

    @property
    def seat(self) -> int | str:
        """By who sits there. Released pages sent its number, which must keep working."""
        return self.form.get("occupant") or posted_number(self.form, "seat")


def _button(name: str, command: Callable[[Press], Awaitable[Table]]) -> URLPattern:
    async def run(press: Press) -> Table:
        return await command(press)

    @commits_in_steps
    @require_POST
    @login_required(redirect_field_name="")
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        try:
            table = async_to_sync(run)(Press(match_id, logged_in(request), request.POST, repeat_key(request)))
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
    for level in LEVELS:
        if level == press.form.get("level"):
            return setup.add_bot(press.match_id, press.player, level, press.repeat_key)
    raise broken_form()


def _act(press: Press) -> Awaitable[Table]:
    try:
        action = msgspec.json.decode(press.form.get("action", ""))
        request = schemas.ActionRequest(
            id=press.form.get("id", ""), version=posted_number(press.form, "version"), action=action
        )
    except (msgspec.DecodeError, RecursionError, ValidationError):
        raise broken_form() from None
    return gameplay.submit(
        press.match_id, press.player, request.submission(timezone.now()), able_to_slap=False
    )


async def _set_options(press: Press) -> Table:
    table = await access.visit(press.match_id, press.player, able_to_slap=False)
    form = await sync_to_async(OptionsForm)(press.form, player=press.player)
    if not form.is_valid():
        raise broken_form()
    return await setup.set_options(press.match_id, press.player, form.options(table.options), form.group())


def _set_head_start(press: Press) -> Awaitable[Table]:
    ms = min(posted_number(press.form, "ms"), MAX_HEAD_START_MS)
    return gameplay.set_head_start(press.match_id, press.player, press.seat, ms)


def _set_pace(press: Press) -> Awaitable[Table]:
    return gameplay.set_pace(press.match_id, press.player, "live" if "live" in press.form else "async")


def _cover(press: Press) -> Awaitable[Table]:
    return gameplay.hand_to_cover(press.match_id, press.player, posted_number(press.form, "seat"))


async def _invite(press: Press) -> Table:
    table = await access.visit(press.match_id, press.player, able_to_slap=False)
    await sync_to_async(invitations.invite)(table, press.player, posted_number(press.form, "player"))
    return table


urlpatterns = [
    _button("start", lambda press: setup.start(press.match_id, press.player)),
    _button("bot", _add_bot),
    _button("remove", lambda press: setup.remove_seat(press.match_id, press.player, press.seat)),
    _button("third", lambda press: setup.add_third_racer(press.match_id, press.player)),
    _button("act", _act),
    _button("options", _set_options),
    _button("code", lambda press: setup.renew_code(press.match_id, press.player, press.repeat_key)),
    _button(
        "forward", lambda press: setup.move_up(press.match_id, press.player, press.seat, press.repeat_key)
    ),
    _button("head-start", _set_head_start),
    _button("invite", _invite),
    _button("pace", _set_pace),
    _button("pause", lambda press: gameplay.set_paused(press.match_id, press.player, "pause" in press.form)),
    _button("cover", _cover),
    _button("resume", lambda press: gameplay.resume(press.match_id, press.player)),
    _button("leave", lambda press: gameplay.leave(press.match_id, press.player)),
    _button("rematch", lambda press: setup.play_again(press.match_id, press.player)),
]
