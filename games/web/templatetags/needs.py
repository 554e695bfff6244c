from django import template
from django.utils.html import format_html_join
from django.utils.safestring import SafeString

register = template.Library()

_ATTRIBUTES = {
    "is_little": "little",
    "has_large_print": "large-print",
    "has_high_contrast": "high-contrast",
    "uses_one_switch": "one-switch",
}


@register.simple_tag(takes_context=True)
def needs(context: template.Context) -> SafeString:
    """Attributes for the style sheets and scripts. A shared screen meets the needs of all who sit at it."""
    players = [each.player for each in context.get("together") or ()] or [context["user"]]
    met = [[name] for field, name in _ATTRIBUTES.items() if any(getattr(each, field) for each in players)]
    return format_html_join("", " data-{}", met)
