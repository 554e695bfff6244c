from datetime import datetime, timedelta

from django import template
from django.utils import timezone
from django.utils.formats import date_format
from django.utils.timesince import timesince
from django.utils.translation import gettext as _

from games.lib.time_since import ago
from games.matches.move_sentences import seconds

register = template.Library()
register.filter(seconds)
register.filter(ago)


@register.filter
def length_of_time(total_seconds: int) -> str:
    now = timezone.now()
    return timesince(now - timedelta(seconds=max(60, total_seconds)), now, depth=1)


@register.filter
def day(moment: datetime) -> str:
    local = timezone.localdate(moment)
    names = {0: _("Today"), 1: _("Yesterday")}
    return names.get((timezone.localdate() - local).days) or date_format(local, _("l, d.m.Y"))
