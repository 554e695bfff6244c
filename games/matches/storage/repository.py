"""Loads and saves tables, each in one round trip."""

from datetime import datetime
from functools import cache

import msgspec
import psycopg
from django import db
from django.db.models import Model

from games.accounts.models import Player
from games.accounts.viewers import device_mark
from games.lib.database import LOCK_ERRORS, Pool
from games.lib.refusals import Refusal, unavailable
from games.matches import models
from games.matches.domain import seating
from games.matches.domain.table import USUAL_HEAD_START_MS, Seat, Table
from games.matches.storage import serialization
from games.matches.storage.group_commit import GroupCommit

_UNIQUE_CODE, _KEY_TO_A_PLAYER = "matches_match_code_key", "_fk_accounts_player_id"  # Constraints' names.


def _insert(kind: str, model: type[Model], *, replacing: str = "") -> str:
    """Inserts the rows of one kind from the JSON document. `replacing` is the key of rows to overwrite."""
    fields = [field for field in model._meta.concrete_fields if field.editable and not field.auto_created]
    columns = ", ".join(f'"{field.column}"' for field in fields)
    statement = f"""
        INSERT INTO {model._meta.db_table} AS stored ({columns}) SELECT {columns}
        FROM jsonb_populate_recordset(NULL::{model._meta.db_table}, %(rows)s::jsonb -> '{kind}')
        WHERE {"true" if kind == "match" else "match_id IN (SELECT id FROM saved)"}"""
    if replacing:
        new_values = ", ".join(f'excluded."{field.column}"' for field in fields)
        statement += f" ON CONFLICT ({replacing}) DO UPDATE SET ({columns}) = ({new_values})"
    return statement


_SAVE_MATCH = f"""
    {_insert("match", models.Match, replacing="id")}
    WHERE stored.revision = excluded.revision - 1 RETURNING id"""
_SAVE_OTHERS = {
    "reseated": """
        DELETE FROM matches_seat seat
        USING jsonb_to_recordset(%(rows)s::jsonb -> 'reseated') AS reseated (match_id text, seats int)
        WHERE seat.match_id = reseated.match_id AND seat.number >= reseated.seats
            AND reseated.match_id IN (SELECT id FROM saved)""",
    "seat": _insert("seat", models.Seat, replacing="match_id, number"),
    "deal": _insert("deal", models.Deal),
    "move": _insert("move", models.Move),
    "receipt": _insert("receipt", models.Receipt),
    "phrase": _insert("phrase", models.Phrase),
    "unseen": _insert("unseen", models.UnseenResult),
    "notice": """
        INSERT INTO notices_notice (channel_id, player_id, kind, about, pointless_at, due_at)
        SELECT channel.id, player_id, notice.kind,
            jsonb_build_object('match', match_id, 'turn_began_at', turn_began_at), pointless_at, due_at
        FROM jsonb_to_recordset(%(rows)s::jsonb -> 'notice') AS notice (
            player_id bigint, match_id text, kind text,
            turn_began_at timestamptz, pointless_at timestamptz, due_at timestamptz
        ) JOIN notices_channel channel USING (player_id)
        WHERE match_id IN (SELECT id FROM saved)""",
}


@cache
def _save_statement(kinds: frozenset[str]) -> str:
    """One statement, so all or nothing: the other rows follow only if the revision was the expected one."""
    others = "".join(f", {kind}_rows AS ({part})" for kind, part in _SAVE_OTHERS.items() if kind in kinds)
    # Compact, since psycopg parses a statement of over 4 KiB afresh each time.
    return " ".join(f"WITH saved AS ({_SAVE_MATCH}){others} SELECT id FROM saved".split())


_LOAD = """
    SELECT to_json(match),
        ARRAY(
            SELECT (to_jsonb(seat) || jsonb_build_object(
                'name', coalesce(
                    CASE WHEN player.managed_by_id = match.group_id THEN nullif(player.name_in_group, '') END,
                    player.name,
                    ''
                ),
                'avatar', coalesce(player.avatar, seat.bot_avatar),
                'card_back', coalesce(player.card_back, ''),
                'table_color', coalesce(player.table_color, '')
            ))::json
            FROM matches_seat seat LEFT JOIN accounts_player player ON player.id = seat.player_id
            WHERE seat.match_id = match.id ORDER BY seat.number
        ),
        (SELECT cards::json FROM matches_deal WHERE match_id = match.id),
        (
            SELECT coalesce(json_agg(data ORDER BY version), '[]') FROM matches_move
            WHERE match_id = match.id AND version > %(after)s
        ),
        ARRAY(SELECT ARRAY[seat, digest] FROM matches_receipt WHERE match_id = match.id)
            || (SELECT packed_receipts FROM matches_deal WHERE match_id = match.id)
    FROM matches_match match WHERE id = ANY(%(ids)s::text[])
    ORDER BY array_position(%(ids)s::text[], id::text)
"""


def load_tables(ids: list[str]) -> list[Table]:
    """For code that runs off the event loop, through the ORM's connection."""
    with db.connection.cursor() as cursor:
        cursor.execute(_LOAD, {"ids": ids, "after": 0})
        return [serialization.read_table(*row) for row in cursor.fetchall()]


def insert_tables(tables: list[Table]) -> None:
    """Stores new tables in the ORM's transaction, so that they and the caller's rows are all or nothing."""
    rows = serialization.merged(serialization.changed_rows(None, table) for table in tables)
    try:
        with db.transaction.atomic(), db.connection.cursor() as cursor:
            cursor.execute(_save_statement(frozenset(rows)), {"rows": msgspec.json.encode(rows).decode()})
    except db.IntegrityError as error:
        if isinstance(error.__cause__, psycopg.errors.UniqueViolation):
            raise CodeTaken from error
        raise


def update_table(before: Table, after: Table) -> None:
    """In the ORM's transaction, for when no server is running."""
    rows = serialization.changed_rows(before, after.replace(revision=before.revision + 1))
    with db.connection.cursor() as cursor:
        cursor.execute(_save_statement(frozenset(rows)), {"rows": msgspec.json.encode(rows).decode()})


class CodeTaken(Exception):
    pass


class RowLocked(Refusal):
    """Another transaction holds a row that the change needs. Nothing was written."""

    def __init__(self) -> None:
        super().__init__("unavailable", unavailable().message)


class Repository:
    def __init__(self, pool: Pool) -> None:
        self._query = pool.query
        self._commits = GroupCommit(self._write)

    async def load(self, match_id: str, known: Table | None = None) -> Table | None:
        """With an earlier table of the match, only the moves since then are read and replayed."""
        found = await self._query(_LOAD, {"ids": [match_id], "after": known.version if known else 0})
        if not found:
            return None
        match, seats, deal, moves, receipts = found[0]
        return serialization.read_table(match, seats, deal, moves, receipts, known)

    async def load_each(self, ids: list[str]) -> list[Table]:
        return [serialization.read_table(*row) for row in await self._query(_LOAD, {"ids": ids, "after": 0})]

    async def save(self, before: Table | None, after: Table) -> bool:
        """False when someone else has saved that revision first."""
        try:
            return await self._commits.store(after.id, serialization.changed_rows(before, after))
        except LOCK_ERRORS as error:
            raise RowLocked from error
        except psycopg.errors.ForeignKeyViolation as error:
            if (error.diag.constraint_name or "").endswith(_KEY_TO_A_PLAYER):  # One was deleted a moment ago.
                raise seating.seats_changed() from error
            raise
        except psycopg.errors.UniqueViolation as error:
            if error.diag.constraint_name == _UNIQUE_CODE:
                raise CodeTaken from error
            raise
        except Refusal as shared:
            raise unavailable() from shared  # Again, in this caller's language.

    async def note_visit(self, match_id: str, player: int, version: int, seen_at: datetime) -> None:
        """The player may have been deleted while they had the match open."""
        statement = """
            INSERT INTO matches_visit AS visit (match_id, player_id, version, seen_at)
            SELECT %(match)s, id, %(version)s, %(at)s FROM accounts_player WHERE id = %(player)s FOR KEY SHARE
            ON CONFLICT (match_id, player_id)
            DO UPDATE SET version = greatest(visit.version, excluded.version), seen_at = excluded.seen_at
            RETURNING 1"""
        await self._query(statement, {"match": match_id, "player": player, "version": version, "at": seen_at})

    async def note_result_seen(self, match_id: str, player: int) -> None:
        statement = """
            DELETE FROM matches_unseenresult WHERE match_id = %(match)s AND player_id = %(player)s
            RETURNING set_config('synchronous_commit', 'off', true)"""  # Losing this only tells them again.
        await self._query(statement, {"match": match_id, "player": player})

    async def overdue(self, now: datetime) -> dict[str, int]:
        """Matches that wait for something whose time has come, each with its revision."""
        statement = (
            "SELECT id, revision FROM matches_match WHERE due_at <= %(now)s ORDER BY due_at LIMIT 1000"
        )
        return dict(await self._query(statement, {"now": now}))

    async def live_and_playing(self) -> list[str]:
        """Less those that only wait for their one player to come back, and so have no clock to restart."""
        statement = (
            "SELECT id FROM matches_match WHERE due_at IS NOT NULL AND pace = 'live' AND status = 'playing'"
            " AND (deserted_since IS NULL OR due_at < now() + interval '1 day')"
        )
        return [row[0] for row in await self._query(statement, {})]

    async def _write(self, together: serialization.Rows) -> set[str]:
        statement = _save_statement(frozenset(together))
        stored = await self._query(statement, {"rows": msgspec.json.encode(together).decode()})
        return {match_id for (match_id,) in stored}


def seat_for(player: Player, device: str) -> Seat:
    return Seat(
        player.pk,
        player.shown_name,
        player.avatar,
        device=device_mark(device),
        has_no_clock=player.is_little,
        has_more_time=player.has_more_time
        or player.uses_one_switch
        or (player.is_little and player.is_child),
        usual_head_start_ms=USUAL_HEAD_START_MS if player.has_head_start else 0,
        card_back=player.card_back,
        table_color=player.table_color,
    )
