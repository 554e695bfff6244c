"""Making a tournament, and finding one."""

from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.groups import membership
from games.accounts.viewers import Viewer
from games.events import access, join_codes
from games.events.models import Tournament
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.domain import codes
from games.matches.domain.table import Table
from games.matches.services.setup import require_open_for_matches

MOST_ROUNDS = 20


def create(organiser: Viewer, tournament: Tournament, idempotency_key: str | None = None) -> Tournament:
    """Stores one that has the organiser's choices."""
    membership.require_adult(organiser.player)
    if (group := tournament.group_id) is not None:
        if group in organiser.groups and not organiser.manages(group):
            raise Refusal("forbidden", _("Only an adult who looks after the group can do that."))
        membership.managed_group(group, organiser)
    require_open_for_matches()
    tournament.key = codes.new_id(idempotency_key)
    if repeated := Tournament.objects.filter(key=tournament.key).first():
        return repeated
    rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, organiser.pk)
    tournament.organiser, tournament.code = organiser.player, join_codes.unused()
    tournament.save()
    publish(topic("matches", organiser.pk))
    return tournament


def of_table(table: Table, viewer: Viewer) -> Tournament | None:
    return access.listed_tournaments(viewer).filter(pk=table.event).first() if table.event else None


def with_code(typed: str) -> Tournament | None:
    return Tournament.objects.select_related("group", "organiser").filter(code=codes.read_code(typed)).first()
