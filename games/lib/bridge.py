"""The bridge between ordinary Django, which runs on threads, and the event loop that plays the moves."""

from collections.abc import Awaitable, Callable
from typing import ParamSpec, TypeVar

from asgiref.sync import async_to_sync, sync_to_async
from channels.db import database_sync_to_async
from django.db import connection

T = TypeVar("T")
P = ParamSpec("P")


def on_loop(work: Callable[P, Awaitable[T]], *arguments: P.args, **options: P.kwargs) -> T:
    """Waits for the event loop to run it. What it writes is no part of this thread's transaction."""
    return async_to_sync(work)(*arguments, **options)


async def in_thread(work: Callable[..., T], *arguments: object) -> T:
    """Runs ORM code on any free thread, and then gives that thread's database connection back."""
    result: T = await database_sync_to_async(work, thread_sensitive=False)(*arguments)
    return result


async def give_back_connection() -> None:
    """Returns the database connection of this request's thread to the pool, before a long wait."""
    await sync_to_async(lambda: connection.close())()
