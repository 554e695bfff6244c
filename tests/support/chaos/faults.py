"""The things that the chaos harness breaks. Each fault mends itself before it returns."""

import asyncio
import os
import signal
from contextlib import suppress

import psycopg
from psycopg.conninfo import conninfo_to_dict

KINDS = (
    "kill_a_server",
    "restart_each_in_turn",
    "stop_postgres",
    "cut_after_a_commit",
    "stop_redis",
    "freeze_a_server",
    "refuse_writes",
)


class Wire:
    """Carries the servers' connections to Postgres, and can lose the reply to a committed action."""

    def __init__(self, database):
        self._socket = f"{conninfo_to_dict(database)['host']}/.s.PGSQL.5432"
        self.is_armed, self.has_cut = False, asyncio.Event()

    async def __aenter__(self):
        self._server = await asyncio.start_server(self._connect, "127.0.0.1", 0)
        self.url = f"postgres://swapsite@127.0.0.1:{self._server.sockets[0].getsockname()[1]}/postgres"
        return self

    async def __aexit__(self, *error):
        self._server.close()

    async def _connect(self, from_client, to_client):
        asked = bytearray()

        async def carry(reader, writer, is_reply):
            with suppress(OSError):
                while data := await reader.read(1 << 20):
                    if not is_reply:
                        asked[:] = data
                    elif self.is_armed and b'"digest":' in asked and b"SELECT " in data:
                        self.is_armed = False
                        self.has_cut.set()
                        break
                    writer.write(data)
            writer.close()

        with suppress(OSError):
            from_server, to_server = await asyncio.open_unix_connection(self._socket)
            await asyncio.gather(carry(from_client, to_server, False), carry(from_server, to_client, True))
        to_client.close()


class Faults:
    def __init__(self, home, cluster, database, wire, servers, valkey, chance, frozen_seconds):
        self._home, self._cluster, self._database, self._wire = home, cluster, database, wire
        self._servers, self._valkey, self._chance, self._frozen_seconds = (
            servers,
            valkey,
            chance,
            frozen_seconds,
        )

    async def kill_a_server(self):
        await self._restart(self._chance.choice(self._servers), signal.SIGKILL)

    async def restart_each_in_turn(self):
        for server in self._servers:
            assert await self._restart(server, signal.SIGTERM) == 0, server.output

    async def stop_postgres(self):
        os.kill(int((self._home / "postgres/postmaster.pid").read_text().split()[0]), signal.SIGQUIT)
        await self._a_while()
        await asyncio.to_thread(self._cluster.ensure_running)

    async def cut_after_a_commit(self):
        self._wire.has_cut.clear()
        self._wire.is_armed = True
        await asyncio.wait_for(self._wire.has_cut.wait(), 60)

    async def stop_redis(self):
        self._valkey.stop()
        await self._a_while()
        await asyncio.to_thread(self._valkey.start)

    async def freeze_a_server(self):
        process = self._chance.choice(self._servers).process
        process.send_signal(signal.SIGSTOP)
        try:
            await asyncio.sleep(self._frozen_seconds)
        finally:
            process.send_signal(signal.SIGCONT)

    async def refuse_writes(self):
        set_read_only(self._database, "on")
        await self._a_while()
        set_read_only(self._database, "off")

    async def _restart(self, server, how):
        status = await asyncio.to_thread(server.stop, how)
        await asyncio.to_thread(server.start)
        return status

    async def _a_while(self):
        await asyncio.sleep(self._chance.uniform(0.5, 3))


def set_read_only(database, setting):
    with psycopg.connect(database, autocommit=True) as connection:
        connection.execute(f"ALTER SYSTEM SET default_transaction_read_only = {setting}")
        connection.execute("SELECT pg_reload_conf()")
