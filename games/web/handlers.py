"""The ways into Django, each with as few crossings to a thread as can be: every one interrupts the loop."""

import io
from functools import cache
from typing import Any

from asgiref.sync import sync_to_async
from django.conf import settings
from django.core.handlers.asgi import ASGIHandler
from django.core.handlers.exception import response_for_exception
from django.http import HttpRequest, HttpResponseNotFound
from django.http.response import HttpResponseBase
from django.utils.module_loading import import_string
from servestatic.middleware import ServeStaticMiddleware

from games.annex import annex
from games.web import threads


class Site(ASGIHandler):
    """Runs all the middleware in one crossing, where Django takes two for each."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        async with threads.for_a_page():
            await self.handle(scope, receive, send)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


class AnnexedPages(ASGIHandler):
    """The same as `Site`, in the second process."""

    def __init__(self) -> None:
        pass

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        response = await annex().run(_answer_in_the_annex, scope, (await receive())["body"])
        await self.send_response(response, send)


def _answer_in_the_annex(scope: Any, body: bytes) -> Any:
    request, response = site().create_request(scope, io.BytesIO(body))
    if request is not None:
        response = site().get_response(request)
        response.close()
    return response


site = cache(Site)


class ProgramCalls(ASGIHandler):
    """A call with a token has no session, so the middleware that concerns it can run on the loop."""

    def __init__(self) -> None:
        self._view_middleware: list[object] = []
        self._exception_middleware: list[object] = []
        names = [name for name in settings.MIDDLEWARE if name not in settings.SESSION_MIDDLEWARE]
        middleware = [import_string(name)(_not_chained) for name in names]
        self._before = [each.process_request for each in middleware if hasattr(each, "process_request")]
        self._after = [each.process_response for each in reversed(middleware)]

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        request, response = self.create_request(scope, io.BytesIO((await receive())["body"]))
        if request is not None:
            async with threads.for_a_call():
                try:
                    response = await self._call_view(request)
                except Exception as error:
                    response = await sync_to_async(response_for_exception)(request, error)
            for process in self._after:
                response = process(request, response)
        await self.send_response(response, send)  # type: ignore[arg-type]

    async def _call_view(self, request: HttpRequest) -> HttpResponseBase:
        for process in self._before:
            if response := process(request):
                return response  # type: ignore[no-any-return]
        return await self._get_response_async(request)  # type: ignore[attr-defined,no-any-return]


class StaticFiles(ASGIHandler):
    """ServeStatic is async only, so it stands apart from the middleware."""

    def __init__(self) -> None:
        self._serve = ServeStaticMiddleware(_no_such_file)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await self._serve(request)
        response["X-Content-Type-Options"] = "nosniff"
        return response


def _not_chained(request: HttpRequest) -> HttpResponseBase:
    raise AssertionError("`ProgramCalls` runs each hook itself.")


async def _no_such_file(request: HttpRequest) -> HttpResponseBase:
    return HttpResponseNotFound("There is no such file.\n", content_type="text/plain")
