"""Only an organiser can end their pause, so one that has lost its organiser is ended here."""

from games.accounts.groups.models import Role
from games.events import organiser_controls
from games.events.models import Lesson, Tournament
from games.matches.models import Match

ANY_HELD = """
    SELECT 1 FROM matches_match WHERE held_by IS NOT NULL AND ended_at IS NULL AND paused_by_organiser LIMIT 1
"""


def release_orphans() -> None:
    """Whatever the cause: a deletion, a ban, or a server that stopped halfway through a button."""
    paused = Match.objects.filter(held_by__isnull=False, ended_at=None, paused_by_organiser=True)
    for holder in set(paused.values_list("held_by", flat=True)):
        event = (
            Lesson.objects.filter(pk=holder or 0).first() or Tournament.objects.filter(pk=holder or 0).first()
        )
        if event is None:
            organiser_controls.release(paused.filter(held_by=holder))
            continue
        with organiser_controls.locked(event):
            if event.ended_at or not event.paused_at:
                organiser_controls.release(paused.filter(held_by=holder))
            elif not _has_an_organiser(event):
                organiser_controls.unpause(event)


def _has_an_organiser(event: Lesson | Tournament) -> bool:
    if event.group:
        adults = event.group.memberships.filter(role=Role.MANAGER).select_related("player")
        return any(each.player.is_active and not each.player.is_barred for each in adults)
    organiser = event.organiser if isinstance(event, Tournament) else None
    return organiser is not None and organiser.is_active and not organiser.is_barred
