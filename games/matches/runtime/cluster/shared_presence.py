"""What the processes learn of each other from Postgres: who is where, and how far each match has come."""

import asyncio
import secrets
from collections.abc import Collection

import msgspec
from django.db.models.functions import Now

from games.lib.database import Pool
from games.matches.models.cluster import HEARTBEAT_TIMEOUT, ProcessPresence
from games.matches.runtime.presence import Presence, PresentPlayer

_WRITE = """
    WITH given AS (
        SELECT key AS location, value AS sightings FROM jsonb_each(%(rows)s::jsonb)
    ), emptied AS (
        DELETE FROM matches_processpresence stored USING given
        WHERE stored.location = given.location AND process_id = %(process)s AND given.sightings = '[]'
    ), filled AS (
        INSERT INTO matches_processpresence (location, process_id, sightings)
        SELECT location, %(process)s, sightings FROM given WHERE sightings <> '[]'
        ON CONFLICT (location, process_id) DO UPDATE SET sightings = excluded.sightings
    )
    INSERT INTO matches_process (id, heard_at) VALUES (%(process)s, now())
    ON CONFLICT (id) DO UPDATE SET heard_at = now() RETURNING 1
"""
_READ = """
    SELECT id, revision, (
        SELECT coalesce(json_agg(sighting), '[]')::text
        FROM matches_processpresence JOIN matches_process process ON process.id = process_id,
            jsonb_array_elements(sightings) AS sighting
        WHERE location = match.id AND process_id <> %(process)s AND heard_at > now() - %(silence)s
    ) FROM matches_match match WHERE id = ANY(%(ids)s::text[])
"""
_PRESENT_PLAYERS = msgspec.json.Decoder(list[PresentPlayer])


class SharedPresence:
    def __init__(self, pool: Pool, presence: Presence) -> None:
        self.edited: set[str] = set()
        self.being_written: set[str] = set()
        self._query, self._presence = pool.query, presence
        self._process = secrets.token_hex(8)
        self._writing = asyncio.Lock()

    async def write(self, *, even_if_unedited: bool = False) -> set[str]:
        """Stores who is here, with a heartbeat. Gives the locations that it wrote."""
        async with self._writing:
            locations = self.being_written = self.edited
            self.edited = set()
            rows = msgspec.json.encode(
                {location: self._presence.present_here(location) for location in locations}
            )
            try:
                if locations or even_if_unedited:
                    await self._query(_WRITE, {"rows": rows.decode(), "process": self._process})
            except BaseException:
                self.edited |= locations
                raise
            finally:
                self.being_written = set()
            return locations

    async def read(self, ids: Collection[str]) -> dict[str, int]:
        """Each match's stored revision. It also learns who is there through other processes."""
        asked = {"ids": list(ids), "process": self._process, "silence": HEARTBEAT_TIMEOUT}
        found = await self._query(_READ, asked) if ids else []
        for match_id, _revision, sightings in found:
            self._presence.set_elsewhere(match_id, _PRESENT_PLAYERS.decode(sightings))
        return {match_id: revision for match_id, revision, _sightings in found}


def players(location: str | None = None) -> set[int]:
    """For code off the event loop: who is at one location, or anywhere, through any process."""
    rows = ProcessPresence.objects.filter(process__heard_at__gt=Now() - HEARTBEAT_TIMEOUT)
    found = (rows if location is None else rows.filter(location=location)).values_list("sightings", flat=True)
    return {player for sightings in found for player, *_details in sightings}
