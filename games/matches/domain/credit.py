"""Whether a seat was its player's. Points, wins, losses, stars, awards and certificates all go by this."""

from collections.abc import Iterator, Sequence

from games import engine


def was_played(
    moves: Sequence[engine.Move], seat: int, *, has_come: bool, joined_at: int, left_at: int | None
) -> bool:
    """They came to the table, and were not absent for more than half of their turns.

    A turn that a bot took while they were there counts as theirs, so a slow child loses nothing.
    """
    absences = [
        (left_at is not None and version >= left_at) or bool(move.get("cover") and not move.get("present"))
        for version, move in _turns(moves, seat)
        if version >= joined_at
    ]
    has_left_at_once = left_at is not None and not absences
    return has_come and not has_left_at_once and 2 * sum(absences) <= len(absences)


def _turns(moves: Sequence[engine.Move], seat: int) -> Iterator[tuple[int, engine.Move]]:
    """The first move of each, with the version before it. A draw and the play that it forces are one turn."""
    before = None
    for version, move in enumerate(moves):
        is_forced = before == ("draw", seat) and move["type"] == "play"
        if move["type"] in ("play", "draw") and move.get("seat") == seat and not is_forced:
            yield version, move
        if move["type"] != "penalty_draw":
            before = move["type"], move.get("seat")
