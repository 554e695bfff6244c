"""Deals a stop's match. From then on it is a match like any other."""

import secrets

from asgiref.sync import async_to_sync
from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.bots import CHARACTERS
from games.lib.refusals import Refusal
from games.matches.domain import codes, seating
from games.matches.domain.table import Moment, Options, Seat, Table
from games.matches.services import dealt_tables, gameplay, setup
from games.matches.storage import repository
from games.solo.journey import deals, progress
from games.solo.journey.stops import Stop
from games.solo.models import Attempt


@transaction.atomic
def begin(viewer: Viewer, stop: Stop) -> str:
    """The match's id. One that is unfinished goes on instead."""
    Player.objects.locked(viewer.pk)  # Two tabs get one match.
    if match_id := unfinished(viewer.player, stop):
        async_to_sync(gameplay.set_pace)(match_id, viewer, "live")  # Its host may have changed the pace.
        return match_id
    so_far = progress.of(viewer.player)
    if not so_far.is_open(stop):
        raise Refusal("forbidden", _("Play the stops before this one first."))
    options = Options(
        capacity=len(stop.opponents) + 1, bot_delay_ms=viewer.player.bot_delay_ms, rules=stop.rules
    )
    group = setup.check_new_table(viewer, options, None)
    deal = deals.deal(stop, secrets.SystemRandom(), so_far.losses(stop))
    cast = (Seat(None, "", face, CHARACTERS[face].level) for face in stop.opponents)
    seats = (repository.seat_for(viewer.player, viewer.device), *cast)

    def dealt(moment: Moment) -> list[Table]:
        table = seating.open_table(codes.new_id(), seats[0], options, (), moment).replace(seats=seats)
        return [
            seating.start_with(table, deal, moment).replace(
                group=group, revision=1, deserted_since=moment.now
            )
        ]

    [table] = dealt_tables.store(dealt)
    Attempt.objects.create(match_id=table.id, player=viewer.player, stop=stop.key)
    return table.id


def unfinished(player: Player, stop: Stop) -> str | None:
    open_ones = player.journey_attempts.filter(stop=stop.key, match__ended_at=None)
    return open_ones.values_list("match", flat=True).first()
