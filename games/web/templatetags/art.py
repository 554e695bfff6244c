"""Draws from the sprite in templates/art/, which every page includes."""

from typing import Any

import segno
from django import template
from django.utils.html import format_html
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext_lazy as _

from games import engine
from games.engine.cards import COLOR_OF, KIND_OF
from games.moderation.models import Reason
from games.web.presentation import house_rules

register = template.Library()

COLOR_NAMES = {"red": _("Red"), "green": _("Green"), "blue": _("Blue"), "purple": _("Purple")}
KIND_NAMES = {"slap": _("SLAP"), "switch": _("SWITCH COLOR"), "super": _("SUPER SWAP"), "swap": _("SWAP")}


@register.filter
def card_name(code: engine.Card) -> str:
    words = (COLOR_NAMES.get(COLOR_OF[code] or ""), KIND_NAMES.get(KIND_OF[code]))
    return " ".join(str(word) for word in words if word)


@register.filter
def color_name(color: engine.Color) -> str:
    return str(COLOR_NAMES[color])


@register.simple_tag
def card(code: engine.Card) -> SafeString:
    drawing = '<svg class="card" role="img" aria-label="{}"><use href="#card-{}"/></svg>'
    return format_html(drawing, card_name(code), code)


@register.simple_tag
def avatar(animal: str) -> SafeString:
    return format_html('<svg class="avatar" aria-hidden="true"><use href="#{}"/></svg>', animal)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def colors() -> tuple[engine.Color, ...]:
    return engine.COLORS


@register.simple_tag
def qr(link: str) -> SafeString:
    drawing = segno.make(link, micro=False).svg_inline(omitsize=True, border=3, svgclass="qr", lineclass=None)
    # Safe: segno draws the link as a path, and none of its text appears.
    return format_html(
        '<span role="img" aria-label="{}">{}</span>', _("A QR code of the link"), mark_safe(drawing)
    )


@register.simple_tag
def report_reasons() -> list[tuple[str, Any]]:
    return list(Reason.choices)


register.filter("rules_in_words", house_rules.in_words)
