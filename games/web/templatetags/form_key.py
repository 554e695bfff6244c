import secrets

from django import template
from django.utils.html import format_html

from games.web.form_keys import FIELD

register = template.Library()


@register.simple_tag
def form_key() -> str:
    """Goes beside `csrf_token` in every form that is posted."""
    # Firefox would otherwise put a used key back into a page that is loaded again.
    return format_html(
        '<input type="hidden" name="{}" value="{}" autocomplete="off">', FIELD, secrets.token_hex(32)
    )
