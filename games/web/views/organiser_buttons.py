"""The buttons that a lesson's board and a tournament's share."""

from typing import Any

from games.events import attendance, organiser_controls
from games.events.models import Event, Lesson

LONGEST_ROUND_MINUTES = 120
END_TIMES = 5, 10, 15, 20  # The minutes on offer.


def carry_out(asked: dict[str, Any], event: Event, lesson: Lesson | None) -> None:
    """`lesson` is the one through which the event's children come in."""
    if asked["pause"]:
        organiser_controls.pause(event)
    elif asked["unpause"]:
        organiser_controls.unpause(event)
    elif asked["minutes"] is not None:
        organiser_controls.set_end(event, min(asked["minutes"], LONGEST_ROUND_MINUTES))
    elif asked["finish"]:
        organiser_controls.finish(event)
    elif lesson and asked["release"]:
        attendance.release(lesson, asked["release"])
    elif lesson and asked["let_in"]:
        attendance.let_in(lesson, asked["let_in"])
    elif lesson and asked["turn_away"]:
        attendance.turn_away(lesson, asked["turn_away"])
