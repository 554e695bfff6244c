"""The ways to a table: play now, a new table, a code, the lobby and an invitation."""

from asgiref.sync import async_to_sync
from django.contrib.auth.views import redirect_to_login
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_http_methods, require_safe

from games.accounts import rate_limits
from games.accounts.models import SiteSettings
from games.bots import LEVELS
from games.engine.house_rules import PRESETS
from games.events import lessons
from games.lib.refusals import Refusal
from games.matches.domain import permissions, seating
from games.matches.domain.table import Options, Table
from games.matches.runtime.coordinator import keeper, no_such_match
from games.matches.services import history, invitations, lobby, setup
from games.matches.storage import newcomers
from games.web import code_guesses
from games.web.api.responses import status_of, with_retry_after
from games.web.current_player import NameForm, known
from games.web.forms.table_options import OptionsForm
from games.web.middleware.repeated_forms import commits_in_steps, repeat_key

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


@commits_in_steps
@get_or_post
def home(request: HttpRequest) -> HttpResponse:
    form = NameForm(request)
    if player := form.player():
        level = next((level for level in LEVELS if level == request.POST.get("level")), LEVELS[0])
        options = Options(rules=PRESETS["classic" if player.seats.exists() else "quick"])
        table = async_to_sync(setup.create)(
            player, options, [level] * 3, able_to_slap=False, repeat_key=repeat_key(request)
        )
        if table.status == "waiting":
            async_to_sync(setup.start)(table.id, player)
        return redirect("match", table.id)
    context: dict[str, object] = {"form": form}
    if player := known(request):
        if _is_returning(request) and (match_id := history.live_match(player)):
            return redirect("match", match_id)
        unfinished = history.unfinished(player)
        turns = [seat for seat in unfinished if seat.match.turn == seat.number]
        context |= {
            "turns": turns,
            "ended": history.ended_unseen(player),
            "unfinished": unfinished[len(turns) :],
            "invitations": invitations.invitations(player),
        }
    return render(request, "start/home.html", context)


@commits_in_steps
@get_or_post
def new_table(request: HttpRequest) -> HttpResponse:
    form, chosen = NameForm(request), OptionsForm(request.POST or None, player=known(request))
    if chosen.is_valid() and (player := form.player()):
        options = chosen.options(Options())
        table = async_to_sync(setup.create)(
            player, options, [], group=chosen.group(), able_to_slap=False, repeat_key=repeat_key(request)
        )
        return redirect("match", table.id)
    return render(request, "start/new_table.html", {"form": form, "options": chosen})


@commits_in_steps
@get_or_post
def show_lobby(request: HttpRequest) -> HttpResponse:
    form = NameForm(request)
    if player := form.player():
        return redirect("match", async_to_sync(lobby.quick_play)(player, repeat_key(request)).id)
    if player := known(request):
        async_to_sync(lobby.look_in)(player)
    return render(request, "start/lobby.html", {"form": form, "tables": lobby.listing(player)})


@commits_in_steps
@get_or_post
def sit(request: HttpRequest, match_id: str) -> HttpResponse:
    """From the lobby, or by invitation. A match that has been dealt is watched instead."""
    table, player = async_to_sync(keeper().table)(match_id), known(request)
    is_invited = player is not None and invitations.invitations(player).filter(match=match_id).exists()
    is_listed = permissions.may_watch(table, player) if player else table.options.visibility == "public"
    is_listed &= table.options.visibility != "public" or SiteSettings.current().lobby_open
    if not (is_invited or is_listed or table.seat_of(request.user.pk) is not None):
        raise no_such_match()
    if table.status == "waiting":
        return _take_a_seat(request, table, has_code=is_invited)
    form = NameForm(request)
    if player or form.player():
        return redirect("match", match_id)
    return render(request, "start/join.html", {"form": form, "table": table})


@require_safe
@ensure_csrf_cookie
def enter_code(request: HttpRequest) -> HttpResponse:
    if code := request.GET.get("code"):
        return join(request, code)
    return render(request, "start/enter_code.html")


@commits_in_steps
@get_or_post
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        with rate_limits.guessing(*code_guesses.of_codes(request, request.user)):
            if lesson := lessons.with_code(code):
                return redirect("tap-name", lesson.code)
            table = async_to_sync(keeper().table)(setup.match_with_code(code))
        if code != table.code or request.GET:
            return redirect("join", table.code)
        return _take_a_seat(request, table, has_code=True)
    except Refusal as refusal:
        context = {"code": code, "problem": refusal.message}
        return with_retry_after(
            render(request, "start/enter_code.html", context, status=status_of(refusal)), refusal
        )


def _take_a_seat(request: HttpRequest, table: Table, *, has_code: bool) -> HttpResponse:
    if table.seat_of(request.user.pk) is not None:
        return redirect("match", table.id)
    # Before anyone is asked for a name, or shown who is there.
    seating.require_a_free_seat(table, request.user.pk)
    player = known(request)
    if player and not permissions.is_welcome(table, newcomers.load(player)):
        raise permissions.not_welcome()
    if table.group and not player:
        return redirect_to_login(request.path)
    form = NameForm(request)
    if player := form.player():
        async_to_sync(setup.join)(table.id, player, has_code=has_code, able_to_slap=False)
        return redirect("match", table.id)
    return render(request, "start/join.html", {"form": form, "table": table})


def _is_returning(request: HttpRequest) -> bool:
    """Has just opened the site or logged in, rather than pressed Home or Back."""
    if "back" in request.GET:
        return False
    came_from, ours = request.headers.get("Referer", "").partition("://")[2], request.get_host()
    return not came_from.startswith(f"{ours}/") or came_from.startswith(ours + reverse("account_login"))
