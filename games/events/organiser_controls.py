"""What an organiser can do to all of an event's tables at once. Each is safe to repeat."""

from collections.abc import Iterator
from contextlib import contextmanager
from datetime import timedelta
from functools import partial

from django.db import transaction
from django.db.models import QuerySet
from django.utils import timezone

from games.events.models import Event
from games.matches.domain import pace, play
from games.matches.models import Match
from games.matches.runtime import live_tables
from games.matches.runtime.coordinator import Change


@contextmanager
def locked(event: Event) -> Iterator[None]:
    """One organiser's button at a time, whatever tab or process it comes from. It refreshes `event`."""
    with transaction.atomic():
        event.refresh_from_db(from_queryset=type(event).objects.select_for_update(no_key=True))
        yield


def pause(event: Event) -> None:
    with locked(event):
        event.paused_at = event.paused_at or timezone.now()
        event.save()
        _change_tables(event.matches_to_pause(), partial(pace.pause_for_organiser, event=event.pk))


def unpause(event: Event) -> None:
    with locked(event):
        _restart_clock(event)
        _change_tables(event.open_matches(), partial(pace.unpause_for_organiser, ends_at=event.table_ends_at))
        release(event.held_matches().filter(paused_by_organiser=True))


def set_end(event: Event, minutes: int) -> None:
    """0 for no end time."""
    with locked(event):
        event.ends_at = (event.paused_at or timezone.now()) + timedelta(minutes=minutes) if minutes else None
        event.save()
        _change_tables(
            event.open_matches(),
            lambda table, moment: table.replace(ends_at=event.table_ends_at, held_by=event.pk),
        )


def finish(event: Event) -> None:
    with locked(event):
        _restart_clock(event)
        _change_tables(event.open_matches(), play.call_time)
        release(event.held_matches())


def release(matches: QuerySet[Match]) -> None:
    """Gives them back to their own players."""
    _change_tables(
        matches,
        lambda table, moment: pace.unpause_for_organiser(table, moment, ends_at=None).replace(held_by=None),
    )


def _restart_clock(event: Event) -> None:
    if event.paused_at:
        event.ends_at = timezone.now() + left if (left := event.time_left) else None
        event.paused_at = None
        event.save()


def _change_tables(matches: QuerySet[Match], change: Change) -> None:
    live_tables.commit_each(
        matches, lambda table, moment: table if table.has_ended else change(table, moment)
    )
