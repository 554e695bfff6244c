"""Draws from the sprite in templates/web/art/, which every page includes."""

from functools import lru_cache

import segno
from django import template
from django.utils.html import format_html, format_html_join
from django.utils.safestring import SafeString, mark_safe
from django.utils.translation import gettext
from django.utils.translation import gettext_lazy as _

from games import engine
from games.accounts.avatars import Face
from games.engine.house_rules import HOUSE_RULES
from games.matches.card_names import card_name, color_name

register = template.Library()
register.filter(card_name)
register.filter(color_name)


@register.simple_tag
def card(code: engine.Card) -> SafeString:
    drawing = '<svg class="card" role="img" aria-label="{}"><use href="#card-{}"/></svg>'
    return format_html(drawing, card_name(code), code)


@register.simple_tag
def avatar(face: str, mood: str = "") -> SafeString:
    animal, color, accessory = Face.read(face)
    layers = filter(None, [animal, mood and f"mood-{mood}", accessory and f"outfit-{accessory}"])
    uses = format_html_join("", '<use href="#{}"/>', ([each] for each in layers))
    return format_html('<svg class="avatar{}" aria-hidden="true">{}</svg>', color and f" on-{color}", uses)


@register.simple_tag
def icon(name: str) -> SafeString:
    return format_html('<svg class="icon" aria-hidden="true"><use href="#icon-{}"/></svg>', name)


@register.simple_tag
def colors() -> tuple[engine.Color, ...]:
    return engine.COLORS


@register.simple_tag
def qr(link: str) -> SafeString:
    return format_html('<span role="img" aria-label="{}">{}</span>', _("A QR code of the link"), _qr(link))


@lru_cache(256)  # A lesson's board is drawn again and again, and this would be its slowest part.
def _qr(link: str) -> SafeString:
    drawing = segno.make(link, micro=False).svg_inline(omitsize=True, border=3, svgclass="qr", lineclass=None)
    return mark_safe(drawing)  # segno draws the link as a path, and none of its text appears.


@register.filter
def rules_in_words(rules: engine.Rules) -> list[str]:
    return [
        f"{gettext(rule.words)}: {rules.get(name)}" if rule.numbers else gettext(rule.words)
        for name, rule in HOUSE_RULES.items()
        if name in rules and (rule.numbers or rules.get(name))
    ]


@register.simple_tag
def picture(name: str) -> SafeString:
    """Any drawing of the sprite: a card, a face or an icon."""
    return format_html('<svg class="picture" aria-hidden="true"><use href="#{}"/></svg>', name)
