"""The three ways to a table: play now, a new table, and a code."""

from asgiref.sync import async_to_sync
from django import forms
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext_lazy as _
from django.views.decorators.http import require_GET, require_http_methods

from games import engine
from games.accounts.models import Player
from games.matches import commands, history, seating
from games.matches.table import Options
from games.refusal import Refusal
from games.web.api.answers import status_of
from games.web.pages.visitors import NameForm

get_or_post = require_http_methods(["GET", "HEAD", "POST"])


class NewTableForm(NameForm):
    seats = forms.TypedChoiceField(
        label=_("How many seats?"),
        help_text=_("3 or 4 players is best. You can deal before every seat is taken."),
        choices=[(number, number) for number in range(engine.MIN_SEATS, engine.MAX_SEATS + 1)],
        coerce=int,
        initial=4,
        widget=forms.RadioSelect,
    )
    pace = forms.ChoiceField(
        label=_("When do you play?"),
        choices=[("live", _("Live, right now")), ("async", _("Over days"))],
        initial="live",
        widget=forms.RadioSelect,
    )
    turn_seconds = forms.TypedChoiceField(
        label=_("Time for a turn"),
        choices=[(15, _("15 seconds")), (30, _("30 seconds")), (60, _("1 minute")), (0, _("No clock"))],
        coerce=int,
        initial=30,
        widget=forms.RadioSelect,
    )

    turn_hours = forms.TypedChoiceField(
        label=_("Time for a turn, over days"),
        choices=[(1, _("1 hour")), (24, _("1 day")), (72, _("3 days")), (0, _("No clock"))],
        coerce=int,
        initial=24,
        widget=forms.RadioSelect,
    )

    def options(self) -> Options:
        chosen = self.cleaned_data
        return Options(
            chosen["seats"],
            chosen["pace"],
            live_turn_seconds=chosen["turn_seconds"] or None,
            async_turn_seconds=chosen["turn_hours"] * 3600 or None,
        )


@get_or_post
def home(request: HttpRequest) -> HttpResponse:
    form = NameForm(request)
    if player := form.player():
        table = async_to_sync(commands.create)(player, Options(), ["easy"] * 3, able_to_slap=False)
        async_to_sync(commands.start)(table.id, player)
        return redirect("match", table.id)
    unfinished = history.unfinished(request.user) if isinstance(request.user, Player) else []
    turns = [seat for seat in unfinished if seat.match.turn == seat.number]
    context = {"form": form, "turns": turns, "unfinished": unfinished[len(turns) :]}
    return render(request, "start/home.html", context)


@get_or_post
def new_table(request: HttpRequest) -> HttpResponse:
    form = NewTableForm(request)
    if player := form.player():
        return redirect(
            "match", async_to_sync(commands.create)(player, form.options(), [], able_to_slap=False).id
        )
    return render(request, "start/new_table.html", {"form": form})


@require_GET
def enter_code(request: HttpRequest) -> HttpResponse:
    code = request.GET.get("code", "")
    if not code:
        return render(request, "start/enter_code.html")
    try:
        return redirect("join", async_to_sync(commands.find_by_code)(code).code)
    except Refusal as refusal:
        return _cannot_join(request, code, refusal)


@get_or_post
def join(request: HttpRequest, code: str) -> HttpResponse:
    try:
        table = async_to_sync(commands.find_by_code)(code)
        if table.seat_of(request.user.pk) is not None:
            return redirect("match", table.id)
        seating.require_a_free_seat(table, request.user.pk)  # Before anyone is asked for a name.
        form = NameForm(request)
        if player := form.player():
            return redirect("match", async_to_sync(commands.join)(code, player, able_to_slap=False).id)
    except Refusal as refusal:
        return _cannot_join(request, code, refusal)
    return render(request, "start/join.html", {"form": form, "table": table})


def _cannot_join(request: HttpRequest, code: str, refusal: Refusal) -> HttpResponse:
    context = {"code": code, "problem": refusal.message}
    return render(request, "start/enter_code.html", context, status=status_of(refusal))
