"""Playing a stop, whose match is from then on like any other, and wearing a prize."""

import secrets

from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.actions import faces
from games.accounts.avatars import Face
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.bots import CHARACTERS
from games.journey import deals, prizes, progress
from games.journey.models import POLICY, Attempt, FinishedExercise
from games.journey.path import Exercise
from games.journey.stops import Stop
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.actions import dealt_tables, setup, table_controls
from games.matches.domain import codes, seating
from games.matches.domain.table import Moment, Options, Seat, Table
from games.matches.storage import repository


@transaction.atomic
def begin(viewer: Viewer, stop: Stop) -> str:
    """The match's id. One that is unfinished goes on instead."""
    Player.objects.locked(viewer.pk)  # Two tabs get one match.
    if match_id := unfinished(viewer.player, stop):
        table_controls.set_pace(match_id, viewer, "live")  # Its host may have changed the pace.
        return match_id
    so_far = progress.of(viewer.player)
    if not so_far.is_open(stop):
        raise Refusal("forbidden", _("Play the stops before this one first."))
    options = Options(
        capacity=len(stop.opponents) + 1, bot_delay_ms=viewer.player.bot_delay_ms, rules=stop.rules
    )
    group = setup.check_new_table(viewer, options, None)
    deal = deals.deal(stop, secrets.SystemRandom(), so_far.losses(stop))
    cast = [Seat(None, "", face, CHARACTERS[face].level) for face in stop.opponents]
    own_seat = repository.seat_for(viewer.player, viewer.device)

    def dealt(moment: Moment) -> list[Table]:
        table = seating.open_table(codes.new_id(), own_seat, options, (), moment)
        table = table.replace(seats=(*table.seats, *cast))
        return [
            seating.start_with(table, deal, moment).replace(
                group=group, policy=POLICY, revision=1, deserted_since=moment.now
            )
        ]

    [table] = dealt_tables.store(dealt)
    Attempt.objects.create(match_id=table.id, player=viewer.player, stop=stop.key)
    return table.id


def unfinished(player: Player, stop: Stop) -> str | None:
    open_ones = player.journey_attempts.filter(stop=stop.key, match__ended_at=None)
    return open_ones.values_list("match", flat=True).first()


def finish_exercise(player: Player, exercise: Exercise) -> None:
    FinishedExercise.objects.bulk_create(
        [FinishedExercise(player=player, exercise=exercise.key)],
        update_conflicts=True,
        unique_fields=["player", "exercise"],
        update_fields=["finished_at"],
    )
    if player.is_child:
        publish(topic("group", player.managed_by_id))  # A lesson's board counts who has learnt.


def wear_prize(player: Player, key: str) -> None:
    prize = next((each for each in prizes.unlocked(progress.of(player).total) if each.key == key), None)
    if prize is None:
        raise Refusal("forbidden", _("You need more stars for that."))
    if prize.field == "avatar":
        faces.wear(player, Face.read(player.avatar)._replace(animal=prize.key))
    else:
        setattr(player, prize.field, prize.key)
        player.save(update_fields=[prize.field])


def stop_wearing(player: Player, field: str) -> None:
    setattr(player, field, "")
    player.save(update_fields=[field])
