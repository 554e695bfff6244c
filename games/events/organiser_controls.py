"""What an organiser can do to all of an event's tables at once."""

from datetime import timedelta

from asgiref.sync import async_to_sync
from django.utils import timezone

from games.events.models import Event
from games.matches.domain import pace, play
from games.matches.runtime.coordinator import Change, coordinator


def set_paused(event: Event, paused: bool) -> None:
    _at_every_table(
        event,
        lambda table, moment: (
            (pace.pause if paused else pace.unpause)(table, moment) if table.is_live else table
        ),
    )


def set_end(event: Event, minutes: int) -> None:
    """0 for no end time."""
    event.ends_at = timezone.now() + timedelta(minutes=minutes) if minutes else None
    event.save(update_fields=["ends_at"])
    _at_every_table(event, lambda table, moment: table.replace(ends_at=event.ends_at))


def finish(event: Event) -> None:
    _at_every_table(event, play.call_time)


def _at_every_table(event: Event, change: Change) -> None:
    for match_id in event.matches.filter(status="playing").values_list("id", flat=True):
        async_to_sync(coordinator().commit)(
            match_id, lambda table, moment: table if table.has_ended else change(table, moment)
        )
