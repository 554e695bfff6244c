"""The site's settings, with ordinary function-style middleware first and last in the list."""

from contextvars import ContextVar

import psycopg

from swapsite.settings import *  # noqa: F403

_queries = ContextVar("queries")


def stamp(get_response):
    def middleware(request):
        response = get_response(request)
        response["X-Stamps"] = int(response.get("X-Stamps", 0)) + 1
        return response

    return middleware


def count_queries(get_response):
    """Those of the ORM and of the async pool alike."""
    for cursor in (psycopg.Cursor, psycopg.AsyncCursor):
        cursor.execute = _counted(cursor.execute)

    def middleware(request):
        _queries.set(queries := [])
        response = get_response(request)
        response["X-Queries"] = len(queries)
        return response

    return middleware


def _counted(execute):
    def counting(cursor, query, *arguments, **options):
        if query and not str(query).lstrip().startswith(
            "SET "
        ):  # Not a pool that checks or sets up a connection.
            _queries.get([]).append(query)
        return execute(cursor, query, *arguments, **options)

    return counting


MIDDLEWARE = [f"{__name__}.stamp", f"{__name__}.count_queries", *MIDDLEWARE, f"{__name__}.stamp"]  # noqa: F405
