"""A connection is checked when it opens. This checks it again whenever its player changes."""

from collections.abc import Awaitable, Callable, Iterator
from contextlib import contextmanager

from games.accounts import changes
from games.background import logging_failure, spawn, with_orm
from games.matches.keeper import keeper
from games.moderation import refereeing

Check = Callable[[], Awaitable[None]]
_checks: dict[int, set[Check]] = {}


@contextmanager
def checking(player: int, check: Check) -> Iterator[None]:
    checks = _checks.setdefault(player, set())
    checks.add(check)
    try:
        yield
    finally:
        checks.remove(check)
        if not checks:
            del _checks[player]


async def watch() -> None:
    async for changed in changes.listen():
        if changed is not None:
            keeper().forget_tables_of(changed)
        players = list(_checks) if changed is None else [changed]
        spawn(_run([check for player in players for check in _checks.get(player, ())], changed))


async def _run(checks: list[Check], changed: int | None) -> None:
    for check in checks:
        await logging_failure(check(), "check a connection")
    await logging_failure(with_orm(refereeing.unseat_the_barred, changed), "unseat a barred player")
