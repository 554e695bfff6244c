"""Children whose tables have ended are dealt again with each other, so nobody waits for the slowest table."""

from collections.abc import Collection
from contextlib import suppress
from datetime import timedelta

from django.db.models import Q
from django.utils import timezone

from games.events import organiser_controls
from games.lessons.actions import dealing
from games.lessons.models import Lesson
from games.lib import database
from games.lib.refusals import Refusal
from games.lib.topics import publish, topic
from games.matches.actions import setup
from games.matches.models import Seat
from games.matches.runtime import live_tables

TIME_TO_SEE_THE_RESULT = timedelta(seconds=10)
LONGEST_WAIT_FOR_OTHERS = timedelta(seconds=25)
SHORTEST_MATCH = timedelta(minutes=1)  # None is dealt so near the lesson's end time.
OWN_TABLE_COUNTS_FOR = timedelta(minutes=2)  # After its last move.
AWAY_AFTER = timedelta(minutes=1)  # Nobody waits for a table that has been empty this long.

WITH_NO_TABLE = """
    SELECT lesson.id, lesson.group_id, array_agg(child_id)
    FROM lessons_lesson lesson JOIN events_event event USING (id)
        JOIN lessons_attendance ON lesson_id = lesson.id AND is_let_in
    WHERE ended_at IS NULL AND is_in_play AND deals_again AND paused_at IS NULL AND NOT EXISTS (
        SELECT FROM matches_seat seat JOIN matches_match match ON match.id = seat.match_id
        WHERE player_id = child_id AND is_open AND match.event = lesson.id
    ) GROUP BY lesson.id
"""


def deal_those_due() -> None:
    for lesson, group, children in database.query(WITH_NO_TABLE, {}):
        if not live_tables.players_at(topic("group", group)).isdisjoint(children):
            with suppress(Refusal, Lesson.DoesNotExist):  # The site is about to rest, or the group has gone.
                _deal_if_due(Lesson.objects.get(pk=lesson))


def is_time_to_deal(since_each_ended: Collection[timedelta], *, is_another_playing: bool) -> bool:
    """Two tables that have ended can be mixed. One alone waits for another, but not for long."""
    rested = [each for each in since_each_ended if each >= TIME_TO_SEE_THE_RESULT]
    if len(rested) > 1:
        return True
    if len(rested) < len(since_each_ended):
        return False
    return not is_another_playing or any(each >= LONGEST_WAIT_FOR_OTHERS for each in rested)


def _deal_if_due(lesson: Lesson) -> None:
    with organiser_controls.locked(lesson):
        now = timezone.now()
        if lesson.ended_at or lesson.paused_at or not (lesson.is_in_play and lesson.deals_again):
            return
        if lesson.ends_at and lesson.ends_at - now < SHORTEST_MATCH:
            if lesson.ends_at <= now:
                Lesson.objects.filter(pk=lesson.pk).update(is_in_play=False)
            return
        register = dealing.held_register(lesson)
        in_play = Q(match__event=lesson.pk) | Q(
            match__status="playing", match__pace="live", match__touched_at__gt=now - OWN_TABLE_COUNTS_FOR
        )
        seats = Seat.objects.filter(in_play, player__managed_by=lesson.group_id, is_open=True)
        playing = set(seats.values_list("player", flat=True))
        busy = {each.device for each in register if each.attendance.child_id in playing}
        free = [each for each in register if each.is_present and each.device not in busy]
        last_tables = lesson.matches.filter(pk__in=[each.attendance.match_id for each in free])
        since = {match: now - at for match, at in last_tables.values_list("pk", "ended_at") if at}
        just_ended = {match for match, time in since.items() if time < TIME_TO_SEE_THE_RESULT}
        resting = {each.device for each in free if each.attendance.match_id in just_ended}
        ready = [each for each in free if each.device not in resting]
        others = lesson.matches.filter(ended_at=None).exclude(deserted_since__lt=now - AWAY_AFTER)
        if ready and is_time_to_deal(since.values(), is_another_playing=others.exists()):
            setup.require_open_for_matches()
            dealing.seat_everyone(lesson, ready)
            publish(topic("group", lesson.group_id))
