"""Only an organiser can end their pause, so one that has lost its organiser is ended here."""

from games.events import organiser_controls
from games.events.models import kinds
from games.matches.models import Match

ANY_HELD = """
    SELECT 1 FROM matches_match WHERE held_by IS NOT NULL AND ended_at IS NULL AND paused_by_organiser LIMIT 1
"""


def release() -> None:
    """Whatever the cause: a deletion, a ban, or a server that stopped halfway through a button."""
    paused = Match.objects.filter(held_by__isnull=False, ended_at=None, paused_by_organiser=True)
    for holder in set(paused.values_list("held_by", flat=True)):
        event = next((each for kind in kinds() for each in kind.objects.filter(pk=holder)), None)
        if event is None:
            organiser_controls.release(paused.filter(held_by=holder))
            continue
        with organiser_controls.locked(event):
            if event.ended_at or not event.paused_at:
                organiser_controls.release(paused.filter(held_by=holder))
            elif not any(each.is_active and not each.is_barred for each in event.organisers()):
                organiser_controls.unpause(event)
