from django import template

from games.owner import site_health

register = template.Library()


@register.simple_tag
def site_problems() -> list[site_health.Finding]:
    return [each for each in site_health.findings() if each.state == "problem"]
