import time

from django.http import HttpRequest, HttpResponseBase

from games.web.middleware import GetResponse


def note_start_time(get_response: GetResponse) -> GetResponse:
    """A page may lack whatever changes from now on, so its subscription starts here."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        request.began_at = time.time()  # type: ignore[attr-defined]
        return get_response(request)

    return middleware
