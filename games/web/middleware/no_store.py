from django.http import HttpRequest, HttpResponseBase

from games.web.middleware import GetResponse


def no_store_by_default(get_response: GetResponse) -> GetResponse:
    """Tablets are shared, so a browser may keep only what says that it may be kept."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        response.setdefault("Cache-Control", "no-store")
        return response

    return middleware
