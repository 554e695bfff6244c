from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts import names
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches.models import Match, Seat
from games.moderation.actions import match_actions
from games.moderation.admin.base import ModerationAdmin, required_note
from games.moderation.admin.desk import site


@admin.register(Match, site=site)
class MatchAdmin(ModerationAdmin):
    change_form_template = "moderation/match.html"
    deeds, commits_in_steps = ("remove_player", "abort", "void"), True
    heading, row_template = _("Matches"), "moderation/rows/match.html"
    shortcuts = {
        "status__exact=playing": _("Playing"),
        "rated__exact=1": _("Rated"),
        "void__exact=1": _("Does not count"),
    }
    fields = ["id"]
    list_filter = ["status", "pace", "visibility", "rated", "void"]
    search_fields = ["id"]
    search_help_text = _("A player's whole name, or the end of a match's address")
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.prefetch_related("seats__player")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Match], search_term: str) -> Any:
        if not search_term or (by_id := queryset.filter(pk=search_term.strip())).exists():
            return by_id if search_term else queryset, False
        return queryset.filter(
            pk__in=Seat.objects.filter(player__name__plain=names.as_query(search_term)).values("match")
        ), False

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Filters on anything else could tell of hidden cards."""
        return lookup.removesuffix("__exact") in self.list_filter

    def remove_player(self, actor: Viewer, subject: Match, asked: dict[str, Any]) -> None:
        if not asked["player"]:
            raise Refusal("invalid", str(_("Choose whom to remove.")))
        match_actions.remove(actor, subject.id, asked["player"], required_note(asked))

    def abort(self, actor: Viewer, subject: Match, asked: dict[str, Any]) -> None:
        match_actions.abort(actor, subject.id, required_note(asked))

    def void(self, actor: Viewer, subject: Match, asked: dict[str, Any]) -> None:
        match_actions.void(actor, subject.id, required_note(asked))

    def render_change_form(self, request: Any, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        """Moves show cards, so they are hidden from everyone until the match has ended."""
        match: Match = context["original"]
        names = [seat.name for seat in match.seated]
        moves = match.moves.order_by("version").values_list("data", flat=True) if match.ended_at else ()
        context["moves"] = [
            (names[move.get("seat", move.get("winner"))], _details(move, names)) for move in moves
        ]
        return super().render_change_form(request, context, *args, **kwargs)


def _details(move: dict[str, Any], names: list[str]) -> str:
    """As the record has it, with names for the seats."""
    named: dict[str, str] = {key: names[move[key]] for key in ("target", "loser") if key in move}
    if "times" in move:
        named["times"] = " / ".join(f"{names[int(seat)]} {ms}" for seat, ms in move["times"].items())
    rest = (f"{key}: {value}" for key, value in (move | named).items() if key not in ("seat", "type"))
    return ", ".join([move["type"], *rest])
