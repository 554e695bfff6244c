"""Puts the log's entries into words, and finds them by any of those words."""

from collections.abc import Iterable
from datetime import date
from typing import NamedTuple

from django.db.models import Q
from django.utils.formats import date_format
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts import names
from games.accounts.models import Player, SiteSettings, with_name_like
from games.groups.models import Group
from games.lib.bidi import isolate
from games.matches.models import Match, Seat, with_seats
from games.moderation.deeds import Deed
from games.moderation.models import KIND_TITLES, LogEntry, Reason

PLAYERS_FIELDS = {
    "name": gettext_lazy("Name"),
    "email": gettext_lazy("Email address"),
    "avatar": gettext_lazy("Animal"),
    "is_active": gettext_lazy("Can log in"),
    "is_superuser": gettext_lazy("Is an owner of the site"),
}


class Line(NamedTuple):
    entry: LogEntry
    who: str
    sentence: str
    changes: list[str]
    reason: str
    player: Player | None
    match: Match | None


def lines(entries: Iterable[LogEntry]) -> list[Line]:
    """With the names that players and groups have now."""
    found = list(entries)
    players = Player.objects.in_bulk({pk for each in found for pk in (each.actor, each.player) if pk})
    groups = Group.objects.in_bulk({each.details["group"] for each in found if "group" in each.details})
    named = Match.objects.filter(pk__in={each.match for each in found if each.match})
    matches = {each.id: each for each in with_seats(named)}
    return [
        Line(
            each,
            players[each.actor].name if each.actor in players else each.who,
            _sentence(each, players.get(each.player), groups.get(each.details.get("group"))),
            [_change(each, *change) for change in each.details.get("changes", ())],
            str(Reason(each.details["reason"]).label) if each.details.get("reason") else "",
            players.get(each.player),
            matches.get(each.match),
        )
        for each in found
    ]


def about(word: str) -> Q:
    """Entries whose sentence would hold this word, in the reader's language."""
    players = Player.objects.filter(with_name_like(word)).values("pk")
    groups = list(
        Group.objects.filter(name__plain__contains=names.as_query(word)).values_list("pk", flat=True)
    )

    def keys_with_it(labels: Iterable[tuple[str, object]]) -> list[str]:
        return [key for key, words in labels if names.plain_key(word) in names.plain_key(str(words))]

    return (
        Q(actor__in=players)
        | Q(player__in=players)
        | Q(match__in=Seat.objects.filter(player__in=players).values("match"))
        | Q(match=word)
        | Q(deed__in=keys_with_it(Deed.choices))
        | Q(details__kind__in=keys_with_it(KIND_TITLES.items()))
        | Q(details__reason__in=keys_with_it(Reason.choices))
        | Q(details__group__in=groups)
        | Q(details__text__icontains=word)
        | Q(details__changes__icontains=word)
    )


def _sentence(entry: LogEntry, player: Player | None, group: Group | None) -> str:
    if not entry.deed:
        return entry.what
    details = entry.details
    return str(Deed(entry.deed).label) % {
        "player": isolate(player.name) if player else f"{_('Former player')} {entry.player or ''}".strip(),
        "group": isolate(group.name) if group else f"#{details.get('group')}",
        "day": "day" in details and date_format(date.fromisoformat(details["day"]), _("d.m.Y")),
        "kind": KIND_TITLES.get(details.get("kind"), _("Nothing to do")),
        "text": isolate(str(details.get("text"))),
    }


def _change(entry: LogEntry, field: str, before: object, after: object) -> str:
    labels = {each.name: each.verbose_name for each in SiteSettings._meta.fields}
    label = (PLAYERS_FIELDS if entry.player else labels).get(field, field)
    if before is None:
        return str(label)
    values = (
        (_("Off"), _("On"))[each] if isinstance(each, bool) else f"“{each}”" for each in (before, after)
    )
    return f"{label}: {' → '.join(values)}"
