"""Shows a player's sanctions in place of any other page, until they have read them or may play again."""

from django.http import HttpRequest, HttpResponseBase
from django.urls import is_valid_path

from games.accounts.models import Player
from games.moderation.views import players
from games.web.middleware import GetResponse

_ALWAYS_OPEN = (
    "/standing/", "/accounts/logout/", "/accounts/reauthenticate/", "/language/", "/me/data/", "/privacy/",
    "/who/",
)  # fmt: skip
_NOT_PAGES = (
    "/api/", "/healthz", "/updates/", "/worker.js", "/manifest.webmanifest", "/favicon.ico",
    "/offline/",
)  # fmt: skip


def show_sanctions_first(get_response: GetResponse) -> GetResponse:
    def middleware(request: HttpRequest) -> HttpResponseBase:
        player = request.user
        if (
            isinstance(player, Player)
            and _must_be_shown(request, player)
            and is_valid_path(request.path_info)
        ):
            return players.page(request, player)
        return get_response(request)

    return middleware


def _must_be_shown(request: HttpRequest, player: Player) -> bool:
    if request.path.startswith(_ALWAYS_OPEN + _NOT_PAGES) or request.path == "/tv/":
        return False
    # News can wait: it must not come between a player and a table.
    has_news = player.has_news and not request.path.startswith(("/matches/", "/join/"))
    return player.is_barred or (request.method == "GET" and (player.has_sanction_to_read or has_news))
