from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.utils.html import format_html, format_html_join

from games.accounts import names
from games.accounts.models import Player
from games.matches.models import Match, Seat
from games.moderation import match_actions
from games.moderation.admin.base import ModerationAdmin, required_note
from games.moderation.admin_site import site


@admin.register(Match, site=site)
class MatchAdmin(ModerationAdmin):
    change_form_template = "admin/match.html"
    commits_in_steps = True
    fields = [
        "id",
        "status",
        "pace",
        "visibility",
        "rated",
        "void",
        "created_at",
        "ended_at",
        "won_by",
        "move_list",
    ]
    list_display = ["id", "status", "pace", "players", "version", "created_at"]
    list_filter = ["status", "pace", "visibility", "rated", "void"]
    search_fields = ["id"]
    search_help_text = "A match's id, or a player's whole name."
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return Match.objects.prefetch_related("seats__player")

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Match], search_term: str) -> Any:
        if not search_term or (by_id := queryset.filter(pk=search_term.strip())).exists():
            return by_id if search_term else queryset, False
        return queryset.filter(
            pk__in=Seat.objects.filter(player__caseless_key=names.caseless_key(search_term)).values("match")
        ), False

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Filters on anything else could tell of hidden cards."""
        return lookup.removesuffix("__exact") in self.list_filter

    def act(self, actor: Player, subject: Match, asked: dict[str, Any]) -> None:
        if asked["do"] == "remove" and asked["player"]:
            match_actions.remove(actor, subject.id, asked["player"], required_note(asked))
        elif asked["do"] == "abort":
            match_actions.abort(actor, subject.id, required_note(asked))
        elif asked["do"] == "void":
            match_actions.void(actor, subject.id, required_note(asked))
        else:
            super().act(actor, subject, asked)

    @admin.display
    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

    @admin.display
    def won_by(self, match: Match) -> str:
        return next((seat.name for seat in match.seats.all() if seat.number == match.winner), "Nobody")

    @admin.display(description="Moves")
    def move_list(self, match: Match) -> str:
        if match.ended_at is None:
            return "Moves show cards, so they are hidden from everyone until the match has ended."
        names = [seat.name for seat in match.seats.all()]
        rows = (
            (
                move.version,
                names[move.data.get("seat", move.data.get("winner"))],
                move.data["type"],
                _details(move.data, names),
            )
            for move in match.moves.order_by("version")
        )
        cells = format_html_join("", "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>", rows)
        return format_html("<table>{}</table>", cells)


def _details(move: dict[str, Any], names: list[str]) -> str:
    named: dict[str, str] = {key: names[move[key]] for key in ("target", "loser") if key in move}
    if "times" in move:
        named["times"] = " / ".join(f"{names[int(seat)]} {ms}" for seat, ms in move["times"].items())
    return ", ".join(
        f"{key}: {value}" for key, value in (move | named).items() if key not in ("seat", "type")
    )
