"""Making a tournament, and finding one."""

from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.access import require_adult
from games.accounts.viewers import Viewer
from games.events import join_codes
from games.groups.access import managed_group
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.actions.setup import require_open_for_matches
from games.matches.domain import codes
from games.tournaments.models import Tournament

MOST_ROUNDS = 20


def create(organiser: Viewer, tournament: Tournament, idempotency_key: str | None = None) -> Tournament:
    """Stores one that has the organiser's choices."""
    require_adult(organiser.player)
    if (group := tournament.group_id) is not None:
        if group in organiser.groups and not organiser.manages(group):
            raise Refusal("forbidden", _("Only an adult who looks after the group can do that."))
        managed_group(group, organiser)
    require_open_for_matches()
    tournament.key = codes.new_id(idempotency_key)
    if repeated := Tournament.objects.filter(key=tournament.key).first():
        return repeated
    rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, organiser.pk)
    tournament.organiser, tournament.code = organiser.player, join_codes.unused()
    tournament.save()
    publish(topic("matches", organiser.pk))
    return tournament


def with_code(typed: str) -> Tournament | None:
    return Tournament.objects.select_related("group", "organiser").filter(code=codes.read_code(typed)).first()
