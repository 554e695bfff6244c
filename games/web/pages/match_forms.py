"""The buttons on a match's page. Each calls one command, and goes back to the match."""

from collections.abc import Awaitable, Callable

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
from games.matches import commands, company, gathering, visits
from games.matches.table import Table
from games.refusal import Refusal
from games.web import shapes
from games.web.pages.table_options import OptionsForm
from games.web.pages.visitors import broken_form, logged_in, posted_number

Command = Callable[[str, Player, QueryDict], Awaitable[Table]]


def _button(name: str, command: Command) -> URLPattern:
    async def run(match_id: str, player: Player, form: QueryDict) -> Table:
        return await command(match_id, player, form)

    @require_POST
    @login_required(redirect_field_name="")
    def view(request: HttpRequest, match_id: str) -> HttpResponse:
        player = logged_in(request)
        try:
            table = async_to_sync(run)(match_id, player, request.POST)
        except Refusal as refusal:
            if refusal.code in ("forbidden", "not_found", "rate_limited"):
                raise
            messages.error(request, refusal.message)
            return redirect("match", match_id)
        if name in ("forward", "head-start"):
            return redirect(reverse("match", args=[match_id], query={"arranging": ""}, fragment="arrange"))
        return redirect("home") if name == "leave" else redirect("match", table.id)

    return path(f"{name}/", view, name=f"match-{name}")


def _add_bot(match_id: str, player: Player, form: QueryDict) -> Awaitable[Table]:
    for level in LEVELS:
        if level == form.get("level"):
            return gathering.add_bot(match_id, player, level)
    raise broken_form()


def _act(match_id: str, player: Player, form: QueryDict) -> Awaitable[Table]:
    try:
        action = msgspec.json.decode(form.get("action", ""))
        request = shapes.ActionRequest(
            id=form.get("id", ""), version=posted_number(form, "version"), action=action
        )
    except (msgspec.DecodeError, RecursionError, ValidationError):
        raise broken_form() from None
    return commands.submit(match_id, player, request.submission(timezone.now()), able_to_slap=False)


async def _set_options(match_id: str, player: Player, data: QueryDict) -> Table:
    table = await visits.visit(match_id, player, able_to_slap=False)
    form = await sync_to_async(OptionsForm)(data, player=player)
    if not form.is_valid():
        raise broken_form()
    return await gathering.set_options(match_id, player, form.options(table.options), form.group())


async def _move_forward(match_id: str, player: Player, form: QueryDict) -> Table:
    order = list(range(len((await visits.visit(match_id, player, able_to_slap=False)).seats)))
    if (number := posted_number(form, "seat")) in order[1:]:
        order[number - 1 : number + 1] = number, number - 1
    return await gathering.reorder(match_id, player, order)


async def _invite(match_id: str, player: Player, form: QueryDict) -> Table:
    table = await visits.visit(match_id, player, able_to_slap=False)
    await sync_to_async(company.invite)(table, player, posted_number(form, "player"))
    return table


urlpatterns = [
    _button("start", lambda match_id, player, form: gathering.start(match_id, player)),
    _button("bot", _add_bot),
    _button(
        "remove",
        lambda match_id, player, form: gathering.remove_seat(match_id, player, posted_number(form, "seat")),
    ),
    _button("third", lambda match_id, player, form: gathering.add_third_racer(match_id, player)),
    _button("act", _act),
    _button("options", _set_options),
    _button("code", lambda match_id, player, form: gathering.renew_code(match_id, player)),
    _button("forward", _move_forward),
    _button(
        "head-start",
        lambda match_id, player, form: commands.set_head_start(
            match_id, player, posted_number(form, "seat"), min(posted_number(form, "ms"), MAX_HEAD_START_MS)
        ),
    ),
    _button("invite", _invite),
    _button(
        "pace",
        lambda match_id, player, form: commands.set_pace(
            match_id, player, "live" if "live" in form else "async"
        ),
    ),
    _button("pause", lambda match_id, player, form: commands.set_paused(match_id, player, "pause" in form)),
    _button(
        "cover",
        lambda match_id, player, form: commands.hand_to_cover(match_id, player, posted_number(form, "seat")),
    ),
    _button("resume", lambda match_id, player, form: commands.resume(match_id, player)),
    _button("leave", lambda match_id, player, form: commands.leave(match_id, player)),
    _button("rematch", lambda match_id, player, form: gathering.play_again(match_id, player)),
]
