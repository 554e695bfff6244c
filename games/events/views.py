"""The buttons that a lesson's board and a tournament's share. Each kind of event gives them their routes."""

from django.http import HttpRequest

from games.events import organiser_controls
from games.events.models import Event
from games.web import buttons

LONGEST_ROUND_MINUTES = 120
END_TIMES = 5, 10, 15, 20  # The minutes on offer.


def pause(request: HttpRequest, event: Event) -> None:
    organiser_controls.pause(event)


def resume(request: HttpRequest, event: Event) -> None:
    organiser_controls.unpause(event)


def set_end_time(request: HttpRequest, event: Event) -> None:
    organiser_controls.set_end(event, min(buttons.number(request, "minutes"), LONGEST_ROUND_MINUTES))
