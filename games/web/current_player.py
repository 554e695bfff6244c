"""For a view that needs only the viewer's player."""

from django.http import HttpRequest

from games.accounts import viewers
from games.accounts.models import Player


def current_player(request: HttpRequest) -> Player | None:
    return viewer.player if (viewer := viewers.current(request)) else None


def require_player(request: HttpRequest) -> Player:
    return viewers.require(request).player
