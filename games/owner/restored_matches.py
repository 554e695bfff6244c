"""Keeps the time that a backup spent on the shelf from ending the matches in it."""

import secrets
from contextlib import suppress
from datetime import datetime

from django.db.models import F
from django.utils import timezone

from games import engine
from games.events.models import Event
from games.lessons.models import Lesson
from games.matches.domain import deadlines, pace
from games.matches.domain.table import Moment
from games.matches.models import Match
from games.matches.storage import repository
from games.tournaments.models import Tournament


def restart_clocks(backed_up_at: datetime) -> None:
    """No server may be running, since none would hear of the changes."""
    now = timezone.now()
    moment = Moment(now, secrets.SystemRandom(), now, frozenset(), frozenset(), {})
    Event.objects.filter(paused_at=None, ends_at__gt=backed_up_at).update(
        ends_at=F("ends_at") + (now - backed_up_at)
    )
    to_pause = _pause_live_events(now)
    Lesson.objects.filter(ended_at=None).update(began_at=now)  # Or they would be ended as forgotten.
    for match_id in Match.objects.filter(ended_at=None).values_list("id", flat=True):
        # A match that does not replay must not hold up the restore. `swapsite verify` names it.
        with suppress(engine.RuleError, LookupError, TypeError):
            [before] = repository.load_tables([match_id])
            after = deadlines.restart(before, moment, stopped_at=backed_up_at)
            if match_id in to_pause:
                after = pace.pause_for_organiser(after, moment, event=to_pause[match_id])
            repository.update_table(before, after)


def _pause_live_events(now: datetime) -> dict[str, int]:
    """Gives each match's event. With the room empty, time would be called, or bots would play a round out."""
    matches: dict[str, int] = {}
    for event in [
        # A tournament's board, which is also its lesson's, resumes only what the tournament paused.
        *(each for each in Lesson.objects.filter(ended_at=None) if not each.running_tournament),
        *Tournament.objects.filter(ended_at=None, is_live=True),
    ]:
        if running := set(event.matches_to_pause().values_list("id", flat=True)):
            Event.objects.filter(pk=event.pk, paused_at=None).update(paused_at=now)
            matches |= dict.fromkeys(running, event.pk)
    return matches
