"""Making a tournament, and finding one."""

from django.db.models import Q, QuerySet
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.groups import membership
from games.accounts.models import Player
from games.events import join_codes
from games.events.models import Tournament
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.domain import codes
from games.matches.domain.table import Table
from games.matches.services.screens import Subject
from games.matches.services.setup import require_open_for_matches

MOST_ROUNDS = 20


def create(organiser: Player, tournament: Tournament, idempotency_key: str | None = None) -> Tournament:
    """Stores one that has the organiser's choices."""
    membership.require_adult(organiser)
    if (group := tournament.group_id) is not None:
        if group in organiser.roles and not organiser.manages(group):
            raise Refusal("forbidden", _("Only an adult who looks after the group can do that."))
        membership.managed_group(group, organiser)
    require_open_for_matches()
    tournament.key = codes.new_id(idempotency_key)
    if repeated := Tournament.objects.filter(key=tournament.key).first():
        return repeated
    rate_limits.spend(rate_limits.CREATIONS_PER_PLAYER, organiser.pk)
    tournament.organiser, tournament.code = organiser, join_codes.unused()
    tournament.save()
    publish(topic("matches", organiser.pk))
    return tournament


def seen_by(player: Player) -> QuerySet[Tournament]:
    """Newest first. A guest who has since become a child no longer sees the strangers whom they met."""
    seen = Q(group__in=player.roles)
    if not player.is_child:
        entered = player.entries.exclude(withdrawn_by="organiser", placements=None).values("tournament")
        seen |= Q(group=None) & (Q(organiser=player) | Q(pk__in=entered))
    return _with_names().filter(seen).order_by("-created_at")


def find(key: str, player: Player) -> Tournament:
    found = _with_names() if player.moderates else seen_by(player)
    if codes.is_an_id(key) and (tournament := found.filter(key=key).first()):
        return tournament
    raise no_such_tournament()


def of_table(table: Table, player: Player) -> Tournament | None:
    return seen_by(player).filter(pk=table.event).first() if table.event else None


def with_code(typed: str) -> Tournament | None:
    return _with_names().filter(code=codes.read_code(typed)).first()


def for_a_screen(key: str, player: Player) -> Subject:
    tournament = find(key, player)
    if not tournament.is_shown_by(player):
        raise Refusal("forbidden", _("Only its organiser and its players can do that."))
    return Subject(tournament=tournament.pk)


def require_organiser(tournament: Tournament, player: Player) -> None:
    if not tournament.is_run_by(player):
        raise Refusal("forbidden", _("Only the organiser can do that."))


def no_such_tournament() -> Refusal:
    return Refusal("not_found", _("There is no such tournament."))


def _with_names() -> QuerySet[Tournament]:
    return Tournament.objects.select_related("group", "organiser")
