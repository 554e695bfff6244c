"""Which notices a change to a match calls for."""

from datetime import timedelta
from typing import Any

from games.matches.domain.deadlines import turn_deadline
from games.matches.domain.table import Table

REMINDER_AT = 0.75  # Of the turn's time.
TIME_TO_SEE_THE_END = timedelta(seconds=5)


def to_tell_of_the_end(before: Table | None, after: Table) -> list[int]:
    """Nobody at an organiser's live table, or in an abandoned game against bots."""
    is_organised_live = after.is_live and not after.policy.has_host
    if not after.has_ended or before is None or before.status != "playing" or is_organised_live:
        return []
    is_news = after.status == "finished" or sum(not seat.bot for seat in after.seats) > 1
    return after.people if is_news else []


def for_change(before: Table | None, after: Table) -> list[dict[str, Any]]:
    """One row for each notice. Storage repeats it for each of the player's channels."""
    if after.ended_at:
        ended = {"match_id": after.id, "kind": "result"}
        return [
            {**ended, "player_id": player, "due_at": after.ended_at + TIME_TO_SEE_THE_END}
            for player in to_tell_of_the_end(before, after)
        ]
    if after.is_live or after.status != "playing" or (before and before.waiting_since == after.waiting_since):
        return []
    began, deadline = after.waiting_since, turn_deadline(after)
    turn = {"match_id": after.id, "player_id": after.seats[after.state.turn].person, "turn_began_at": began}
    if deadline is None:
        return [{**turn, "kind": "turn", "due_at": began}]
    reminder_at = began + (deadline - began) * REMINDER_AT
    return [
        # If quiet hours delay the notice until the reminder, only the reminder is sent.
        {**turn, "kind": "turn", "due_at": began, "pointless_at": reminder_at},
        {**turn, "kind": "reminder", "due_at": reminder_at},
    ]
