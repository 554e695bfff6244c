"""The page that a lesson or a live tournament wants a player on."""

from typing import NamedTuple

from django.db.models import F, OuterRef, Subquery

from games.accounts.models import Login
from games.accounts.viewers import Viewer
from games.lib import database
from games.lib.topics import topic
from games.matches.runtime import live_tables
from games.matches.runtime.coordinator import coordinator

PRESENT_SECONDS = 70  # After a page, for a browser that runs no scripts and so opens no socket.
WAITING_PAGE = "/lesson/"

# A child in a lesson follows only that lesson's tournament, even if they came too late to enter it.
# Anyone else follows the one that moved last, and for a minute after its end, which shows them the podium.
_ASSIGNMENT = """
    WITH lesson AS (
        SELECT lesson.id, group_id, tournament_id,
            (SELECT key FROM tournaments_tournament WHERE id = lesson.tournament_id) AS tournament_key,
            CASE WHEN tournament_id IS NULL THEN match_id END AS match_id,
            learning_since IS NOT NULL AND NOT EXISTS (
                SELECT FROM journey_finishedexercise
                WHERE player_id = child_id AND exercise = 'learn' AND finished_at >= learning_since
            ) AS must_learn
        FROM lessons_attendance JOIN lessons_lesson lesson ON lesson.id = lesson_id
        WHERE child_id = %(player)s AND is_let_in AND ended_at IS NULL
    ), awaited_companion AS (
        SELECT FROM accounts_login own JOIN accounts_login other USING (device_id)
            JOIN matches_seat seat ON seat.player_id = other.player_id AND is_open
            JOIN matches_match match ON match.id = seat.match_id
        WHERE own.player_id = %(player)s AND own.session_id IS NOT NULL AND other.logged_out_at IS NULL
            AND event = (SELECT tournament_id FROM lesson) AND not_arrived @> to_jsonb(other.player_id)
    ), entry AS (
        SELECT tournament_id, key, match_id, must_hand_over
        FROM tournaments_entry JOIN tournaments_tournament tournament ON tournament.id = tournament_id
        WHERE player_id = %(player)s AND CASE
            WHEN EXISTS (SELECT FROM lesson) THEN tournament_id IN (SELECT tournament_id FROM lesson)
            ELSE is_live AND withdrawn_by = '' AND coalesce(ended_at, now()) > now() - interval '1 minute'
        END
        ORDER BY greatest(dealt_at, joined_at) DESC LIMIT 1
    )
    SELECT lesson.group_id, coalesce(entry.tournament_id, lesson.tournament_id),
        coalesce(key, tournament_key), match.id, hands_over, must_learn,
        hands_over OR must_learn
            OR (match.status = 'playing' AND not_arrived @> to_jsonb(%(player)s::bigint)),
        ARRAY(
            SELECT player_id FROM accounts_login login
            WHERE device_id = %(device)s AND logged_out_at IS NULL AND player_id <> %(player)s AND (
                EXISTS (
                    SELECT FROM lessons_attendance
                    WHERE lesson_id = lesson.id AND child_id = login.player_id AND is_let_in
                ) OR EXISTS (
                    SELECT FROM tournaments_entry
                    WHERE tournament_id = entry.tournament_id AND player_id = login.player_id
                )
            )
        )
    FROM lesson FULL JOIN entry ON true LEFT JOIN matches_match match
        ON match.id = CASE WHEN key IS NULL THEN lesson.match_id ELSE entry.match_id END,
        LATERAL (
            SELECT must_hand_over OR (match.id IS NULL AND EXISTS (SELECT FROM awaited_companion))
        ) tablet (hands_over)
"""


class Assignment(NamedTuple):
    player_id: int
    group_id: int | None  # If they are in its lesson.
    tournament_id: int | None  # If they have entered it, or are in its lesson.
    tournament_key: str | None
    match_id: str | None
    must_hand_over: bool | None
    must_learn: bool | None
    is_awaited: bool | None  # They have not been to that page yet.
    companions: list[int]  # The event's other players who are at this device.

    @property
    def url(self) -> str:
        if self.must_hand_over:
            return f"/tournaments/{self.tournament_key}/hand-over/"
        if self.must_learn:
            return "/learn/"
        if self.match_id:
            return f"/matches/{self.match_id}/"
        return f"/tournaments/{self.tournament_key}/" if self.tournament_key else WAITING_PAGE

    @property
    def present_at(self) -> list[str]:
        """These locations are the boards' topics, so a board hears as players come and go."""
        in_the_lesson = [topic("group", self.group_id)] if self.group_id else []
        return in_the_lesson + ([topic("board", self.tournament_id)] if self.tournament_id else [])


def mark_present(viewer: Viewer) -> Assignment | None:
    """Gives their assignment, and counts them and their companions as present at its event."""
    for row in database.query(_ASSIGNMENT, {"player": viewer.pk, "device": viewer.device}):
        found = Assignment(viewer.pk, *row)
        live_tables.mark_present(found.present_at, [viewer.pk, *found.companions], PRESENT_SECONDS)
        return found
    return None


async def url_for(player_id: int) -> str:
    """The page that an event wants them on. With no event it is the waiting page, which redirects home."""
    rows = await coordinator().pool.query(_ASSIGNMENT, {"player": player_id, "device": ""})
    return Assignment(player_id, *rows[0]).url if rows else WAITING_PAGE


def latest_login(player: str, field: str) -> Subquery:
    """A field of the login that a row's player used last, which says what device they are at."""
    logins = Login.objects.filter(player=OuterRef(player), logged_out_at=None)
    return Subquery(logins.order_by(F("switched_to_at").desc(nulls_last=True)).values(field)[:1])
