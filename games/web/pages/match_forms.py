"""The buttons on a match's page. Each calls one command, and goes back to the match."""

from collections.abc import Awaitable, Callable

import msgspec
from asgiref.sync import async_to_sync
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, QueryDict
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.views.decorators.http import require_POST
from pydantic import ValidationError

from games.accounts.models import Player
from games.bots import LEVELS
from games.matches import commands
from games.matches.table import Table
from games.refusal import Refusal
from games.web import shapes
from games.web.pages.visitors import logged_in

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
            messages.error(request, refusal.message)
            return redirect("match", match_id)
        return redirect("home") if name == "leave" else redirect("match", table.id)

    return path(f"{name}/", view, name=f"match-{name}")


def _number(form: QueryDict, field: str) -> int:
    if not shapes.is_count(form.get(field, "")):
        raise _broken_form()
    return int(form.get(field, ""))


def _add_bot(match_id: str, player: Player, form: QueryDict) -> Awaitable[Table]:
    for level in LEVELS:
        if level == form.get("level"):
            return commands.add_bot(match_id, player, level)
    raise _broken_form()


def _act(match_id: str, player: Player, form: QueryDict) -> Awaitable[Table]:
    try:
        action = msgspec.json.decode(form.get("action", ""))
        request = shapes.ActionRequest(id=form.get("id", ""), version=_number(form, "version"), action=action)
    except (msgspec.DecodeError, RecursionError, ValidationError):
        raise _broken_form() from None
    return commands.submit(match_id, player, request.submission(timezone.now()), able_to_slap=False)


def _broken_form() -> Refusal:
    return Refusal("invalid", _("That button did not work. Try again."))


urlpatterns = [
    _button("start", lambda match_id, player, form: commands.start(match_id, player)),
    _button("bot", _add_bot),
    _button(
        "remove", lambda match_id, player, form: commands.remove_seat(match_id, player, _number(form, "seat"))
    ),
    _button("third", lambda match_id, player, form: commands.add_third_racer(match_id, player)),
    _button("act", _act),
    _button(
        "pace",
        lambda match_id, player, form: commands.set_pace(
            match_id, player, "live" if "live" in form else "async"
        ),
    ),
    _button("pause", lambda match_id, player, form: commands.set_paused(match_id, player, "pause" in form)),
    _button(
        "cover",
        lambda match_id, player, form: commands.hand_to_cover(match_id, player, _number(form, "seat")),
    ),
    _button("resume", lambda match_id, player, form: commands.resume(match_id, player)),
    _button("leave", lambda match_id, player, form: commands.leave(match_id, player)),
    _button("rematch", lambda match_id, player, form: commands.play_again(match_id, player)),
]
