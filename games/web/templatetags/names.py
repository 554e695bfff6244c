"""Names and codes in a page: a browser must not translate them, and their direction is their own."""

import re
from collections.abc import Iterable

from django import template
from django.utils.html import conditional_escape, format_html
from django.utils.safestring import SafeString, mark_safe

from games.accounts import access
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib import bidi
from games.matches.domain.player_view import SeatInView

register = template.Library()
register.filter("isolated_text", bidi.isolate_if_needed)  # Where there can be no tags, as in a title.


@register.filter
def isolated(name: object) -> SafeString:
    return format_html('<bdi translate="no">{}</bdi>', name)


@register.filter
def isolated_list(names: Iterable[object]) -> SafeString:
    return mark_safe(", ".join(map(isolated, names)))


@register.filter
def with_names(sentence: str) -> SafeString:
    """For a sentence whose names went through `bidi.isolate`."""
    parts = re.split(f"{bidi.START}(.*?){bidi.END}", sentence)
    return mark_safe(
        "".join(isolated(part) if odd % 2 else conditional_escape(part) for odd, part in enumerate(parts))
    )


@register.filter
def name_for(player: Player, viewer: Viewer | None) -> str:
    return access.name_for(viewer, player)


@register.filter
def other_people(seats: Iterable[SeatInView], reader: object) -> list[SeatInView]:
    return [seat for seat in seats if seat["player"] not in (None, getattr(reader, "pk", None))]
