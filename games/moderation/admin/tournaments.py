from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse
from django.utils.html import format_html_join

from games.accounts.models import Player
from games.events.models import Tournament
from games.events.tournaments import rounds, standings
from games.moderation import audit_log
from games.moderation.admin.base import ModerationAdmin, required_note
from games.moderation.admin_site import site


@admin.register(Tournament, site=site)
class TournamentAdmin(ModerationAdmin):
    change_form_template = "admin/tournament.html"
    commits_in_steps = True
    fields = ["key", "organiser", "group", "round", "rounds", "created_at", "ended_at", "places", "tables"]
    list_display = ["key", "organiser", "group", "round", "rounds", "created_at", "ended_at"]
    list_select_related = ["organiser", "group"]
    search_fields = ["key", "organiser__name", "group__name"]
    ordering = ["-created_at"]

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Filters through its matches could tell of hidden cards."""
        return False

    def act(self, actor: Player, subject: Tournament, asked: dict[str, Any]) -> None:
        if asked["do"] == "end":
            why = required_note(asked)
            rounds.end(subject)
            audit_log.write(actor, f"end tournament {subject.key}", why)
        else:
            super().act(actor, subject, asked)

    @admin.display(description="Standings")
    def places(self, tournament: Tournament) -> str:
        rows = ((each.place, each.name, each.points) for each in standings.of(tournament))
        return format_html_join("", "<div>{}. {}: {}</div>", rows)

    @admin.display
    def tables(self, tournament: Tournament) -> str:
        ids = tournament.matches.order_by("created_at").values_list("id", flat=True)
        rows = ((reverse("admin:matches_match_change", args=[each]), each) for each in ids)
        return format_html_join(", ", '<a href="{}">{}</a>', rows)
