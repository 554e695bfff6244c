"""What staff can do to a match."""

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.matches.actions.leaving import leave_matches
from games.matches.domain import codes, seating
from games.matches.domain.table import Moment, Table
from games.matches.models import Seat
from games.matches.runtime import live_tables
from games.matches.runtime.coordinator import Change
from games.moderation import access, audit_log, impartiality
from games.moderation.actions import sanctions
from games.moderation.deeds import Deed
from games.results import counting
from games.tournaments.actions import rounds


def remove(actor: Viewer, match_id: str, player: Player, why: str) -> None:
    access.require_authority(actor, player, "remove")

    def change(table: Table, moment: Moment) -> Table:
        if table.has_ended or table.seat_of(player.pk) is None:
            raise Refusal("illegal", _("That player is not playing in this match."))
        return seating.leave(table, player.pk, moment).replace(
            removed=(*table.removed, player.pk), code=codes.new_code()
        )

    _commit(actor, match_id, change, Deed.REMOVE, why, player.pk)
    sanctions.tell_of_removal(actor, player)


def abort(actor: Viewer, match_id: str, why: str) -> None:

    def change(table: Table, moment: Moment) -> Table:
        if table.has_ended:
            raise Refusal("illegal", _("That match has ended already."))
        return seating.abandon(table, moment).replace(void=True)

    _commit(actor, match_id, change, Deed.ABORT_MATCH, why)


def void(actor: Viewer, match_id: str, why: str) -> None:

    def change(table: Table, moment: Moment) -> Table:
        if not table.has_ended:
            raise Refusal("not_finished", _("That match has no result yet."))
        return table.replace(void=True)

    table = _commit(actor, match_id, change, Deed.VOID_MATCH, why)
    counting.uncount(match_id)
    rounds.correct_for(table)


def unseat_barred_players(player: int | None) -> None:
    """One player, or with None anyone. Bots take their seats."""
    seats = Seat.objects.filter(player__barred_until__gt=timezone.now())
    leave_matches(seats if player is None else seats.filter(player=player))


def _commit(
    actor: Viewer, match_id: str, change: Change, deed: Deed, why: str, player: int | None = None
) -> Table:
    seated = set(Seat.objects.filter(match=match_id).values_list("player", flat=True))
    is_alone = impartiality.require_for_staff(actor, seated)
    table = live_tables.commit(match_id, change)
    audit_log.write(actor.player, deed, player=player, match=match_id, why=why, had_nobody_else=is_alone)
    return table
