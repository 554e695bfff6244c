"""The player behind a page."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.accounts.models import Player
from games.lib.refusals import Refusal


def current_player(request: HttpRequest) -> Player | None:
    return request.user if isinstance(request.user, Player) else None


def require_player(request: HttpRequest) -> Player:
    if not isinstance(request.user, Player):
        raise Refusal("unauthenticated", _("Log in first."))
    return request.user
