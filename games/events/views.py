"""The buttons that a lesson's board and a tournament's share. Each kind of event gives them their routes."""

from django.http import HttpRequest

from games.events import organiser_controls
from games.events.models import Event
from games.web import buttons

_OWN_SCREEN = "own_screen_for"
LONGEST_ROUND_MINUTES = 120
END_TIMES = 5, 10, 15, 20  # The minutes on offer.


def pause(request: HttpRequest, event: Event) -> None:
    organiser_controls.pause(event)


def resume(request: HttpRequest, event: Event) -> None:
    organiser_controls.unpause(event)


def set_end_time(request: HttpRequest, event: Event) -> None:
    organiser_controls.set_end(event, min(buttons.number(request, "minutes"), LONGEST_ROUND_MINUTES))


def set_own_screen(request: HttpRequest, event: Event) -> None:
    request.session[_OWN_SCREEN] = event.pk if buttons.number(request, "is_own") else None


def is_own_screen(request: HttpRequest, event: Event) -> bool:
    """A board is taken to be projected, until its organiser says otherwise in this browser for this event."""
    return bool(request.session.get(_OWN_SCREEN) == event.pk)
