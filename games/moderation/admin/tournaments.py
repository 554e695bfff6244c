from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.utils.translation import gettext_lazy as _

from games.accounts.viewers import Viewer
from games.moderation import audit_log, impartiality
from games.moderation.admin.base import ModerationAdmin, required_note
from games.moderation.admin.desk import site
from games.moderation.deeds import Deed
from games.tournaments import standings
from games.tournaments.actions import rounds
from games.tournaments.models import Tournament


@admin.register(Tournament, site=site)
class TournamentAdmin(ModerationAdmin):
    change_form_template = "moderation/tournament.html"
    deeds, commits_in_steps = ["end"], True
    heading, row_template = _("Tournaments"), "moderation/rows/tournament.html"
    search_help_text = _("Its organiser or its group")
    fields = ["key"]
    list_select_related = ["organiser", "group"]
    search_fields = ["key", "organiser__name__plain", "group__name__plain"]
    ordering = ["-created_at"]

    def lookup_allowed(self, lookup: str, value: Any, request: HttpRequest | None = None) -> bool:
        """Filters through its matches could tell of hidden cards."""
        return False

    def end(self, actor: Viewer, subject: Tournament, asked: dict[str, Any]) -> None:
        why = required_note(asked)
        is_alone = impartiality.require_for_staff(
            actor, set(subject.entries.values_list("player", flat=True))
        )
        rounds.end(subject)
        audit_log.write(
            actor.player, Deed.END_TOURNAMENT, text=subject.key, why=why, had_nobody_else=is_alone
        )

    def render_change_form(self, request: Any, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        tournament: Tournament = context["original"]
        matches = tournament.matches.order_by("created_at").prefetch_related("seats__player")
        context |= {"standings": standings.of(tournament), "matches": matches}
        return super().render_change_form(request, context, *args, **kwargs)
