"""What a match's page adds when a tournament dealt it."""

from typing import Any

from django.http import HttpRequest

from games.accounts import viewers
from games.matches.domain.table import Table
from games.tournaments import access
from games.tournaments.models import POLICY
from games.tournaments.views.player import progress_context


def context(request: HttpRequest, table: Table) -> dict[str, Any]:
    viewer = viewers.require(request)
    if table.policy.name != POLICY.name or not (table.has_ended or table.owner == viewer.pk):
        return {}
    tournament = access.listed_tournaments(viewer).filter(pk=table.event or 0).first()
    if tournament is None:
        return {}
    if table.has_ended:
        return progress_context(request, tournament) | {"next_steps": "tournaments/after_a_match.html"}
    return {"tournament": tournament, "menu_items": "tournaments/menu_items.html"}
