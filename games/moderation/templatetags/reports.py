from typing import Any

from django import template

from games.moderation.models import Reason

register = template.Library()


@register.simple_tag
def report_reasons() -> list[tuple[str, Any]]:
    return list(Reason.choices)
