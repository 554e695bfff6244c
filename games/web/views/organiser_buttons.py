"""The buttons that a lesson's board and a tournament's share."""

from collections.abc import Iterator
from contextlib import contextmanager
from typing import Any

from django.contrib import messages
from django.http import HttpRequest

from games.events import attendance, organiser_controls
from games.events.models import Event, Lesson
from games.lib.refusals import Refusal

LONGEST_ROUND_MINUTES = 120
END_TIMES = 5, 10, 15, 20  # The minutes on offer.


@contextmanager
def refusals_as_messages(request: HttpRequest) -> Iterator[None]:
    try:
        yield
    except Refusal as refusal:
        if refusal.code == "unavailable":  # Sending the form again must try again.
            raise
        messages.error(request, refusal.message)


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
