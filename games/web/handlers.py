"""Two ways into Django, each with as few crossings to a thread as can be: every one interrupts the loop."""

import asyncio
from concurrent.futures import ThreadPoolExecutor
from typing import Any

from asgiref.sync import ThreadSensitiveContext, sync_to_async
from django.core.handlers.asgi import ASGIHandler
from django.http import HttpRequest, HttpResponseNotFound
from django.http.response import HttpResponseBase
from servestatic.middleware import ServeStaticMiddleware

SPARE_THREADS = 8
_busy_threads: set[ThreadPoolExecutor] = set()


class Site(ASGIHandler):
    """Runs all the middleware in one crossing, where Django takes two for each."""

    def __init__(self) -> None:
        self.load_middleware(is_async=False)
        self._spare_threads: list[ThreadPoolExecutor] = []

    async def __call__(self, scope: Any, receive: Any, send: Any) -> None:
        thread = self._spare_threads.pop() if self._spare_threads else ThreadPoolExecutor(1, "request")
        _busy_threads.add(thread)
        try:
            async with ThreadSensitiveContext(executor=thread):
                await self.handle(scope, receive, send)
        finally:
            _busy_threads.remove(thread)
        if len(self._spare_threads) < SPARE_THREADS:
            self._spare_threads.append(thread)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        return await sync_to_async(self.get_response)(request)


class StaticFiles(ASGIHandler):
    """ServeStatic is async only, so it stands apart from the middleware."""

    def __init__(self) -> None:
        self._serve = ServeStaticMiddleware(_no_such_file)

    async def get_response_async(self, request: HttpRequest) -> HttpResponseBase:
        response: HttpResponseBase = await self._serve(request)
        response["X-Content-Type-Options"] = "nosniff"
        return response


async def until_idle() -> None:
    """A request's thread may still need the loop for its view, and would wait for ever if that stopped."""
    while _busy_threads:  # noqa: ASYNC110 - only when stopping
        await asyncio.sleep(0.02)


async def _no_such_file(request: HttpRequest) -> HttpResponseBase:
    return HttpResponseNotFound("There is no such file.\n", content_type="text/plain")
