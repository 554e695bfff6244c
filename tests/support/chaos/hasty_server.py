"""`swapsite`, altered to acknowledge an action before it is committed. The harness must catch it."""

import asyncio

from swapsite.cli import main
from swapsite.ops import startup

migrate = startup.migrate


def migrate_and_alter():
    migrate()
    from games.lib.tasks import spawn
    from games.matches.storage.repository import Repository

    save, in_order = Repository.save, asyncio.Lock()

    async def save_later(store, before, after):
        async with in_order:
            await asyncio.sleep(0.05)
            await save(store, before, after)

    async def hasty_save(store, before, after):
        if not after.version:
            return await save(store, before, after)
        spawn(save_later(store, before, after))
        return True

    Repository.save = hasty_save


startup.migrate = migrate_and_alter
main.main()
