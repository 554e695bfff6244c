"""The site's settings, with an ordinary function-style middleware first and last in the list."""

from swapsite.settings import *  # noqa: F403


def stamp(get_response):
    def middleware(request):
        response = get_response(request)
        response["X-Stamps"] = int(response.get("X-Stamps", 0)) + 1
        return response

    return middleware


MIDDLEWARE = [f"{__name__}.stamp", *MIDDLEWARE, f"{__name__}.stamp"]  # noqa: F405
