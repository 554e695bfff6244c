"""What an invitation must add about the home network."""

from django import template
from django.template import RequestContext

from games.lib import site_address
from games.web import links

register = template.Library()
register.simple_tag(site_address.is_this_computer_only)


@register.simple_tag(takes_context=True)
def number_to_fall_back_on(context: RequestContext) -> str | None:
    """Some devices cannot look up the `.local` name that this page's links use."""
    is_by_name = site_address.local_name() in links.absolute(context.request, "/")
    return site_address.by_number() if is_by_name else None
