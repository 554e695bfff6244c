from collections.abc import Awaitable, Callable

from django.conf import settings
from django.http import HttpRequest, HttpResponseBase, HttpResponseNotFound
from django.utils.decorators import async_only_middleware
from servestatic.middleware import ServeStaticMiddleware

GetResponse = Callable[[HttpRequest], Awaitable[HttpResponseBase]]


@async_only_middleware
def serve_static_files(get_response: GetResponse) -> GetResponse:
    """A missing file is answered here too, so that it costs no page and no database connection."""
    serve = ServeStaticMiddleware(_no_such_file)

    async def middleware(request: HttpRequest) -> HttpResponseBase:
        if not request.path.startswith(settings.STATIC_URL):
            return await get_response(request)
        response: HttpResponseBase = await serve(request)
        response["X-Content-Type-Options"] = "nosniff"
        return response

    return middleware


async def _no_such_file(request: HttpRequest) -> HttpResponseBase:
    return HttpResponseNotFound("There is no such file.\n", content_type="text/plain")
