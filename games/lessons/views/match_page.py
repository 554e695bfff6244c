"""What a match's page adds when a lesson dealt it."""

from typing import Any

from django.http import HttpRequest

from games.lessons.models import POLICY
from games.matches.domain.table import Table


def context(request: HttpRequest, table: Table) -> dict[str, Any]:
    if table.policy.name != POLICY.name or not table.has_ended:
        return {}
    return {"next_steps": "lessons/after_a_match.html"}
