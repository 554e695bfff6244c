"""Whether a seat was its player's. Points, wins, losses, stars, awards and certificates all go by this."""

from collections.abc import Iterator, Sequence

from games import engine


def was_played(
    moves: Sequence[engine.Move], seat: int, *, has_come: bool, joined_at: int, left_at: int | None
) -> bool:
    """They came to the table, and were not absent for more than half of their turns.

    A turn that a bot took while they were there counts as theirs, so a slow child loses nothing.
    Where an older record does not say who was there, they were if they played again afterwards.
    """
    turns = [(version, move) for version, move in _turns(moves, seat) if version >= joined_at]
    gone_from = len(moves) if left_at is None else left_at
    last_own = max((at for at, move in turns if at < gone_from and not move.get("cover")), default=-1)
    absences = [at >= gone_from or not move.get("present", at <= last_own) for at, move in turns]
    has_left_at_once = left_at is not None and not absences
    return has_come and not has_left_at_once and 2 * sum(absences) <= len(absences)


def _turns(moves: Sequence[engine.Move], seat: int) -> Iterator[tuple[int, engine.Move]]:
    """The first move of each, with the version before it. A draw and the play that it forces are one turn.

    A move that was made without asking says nothing of who was there.
    """
    before = None
    for version, move in enumerate(moves):
        is_forced = move.get("forced") or (before == ("draw", seat) and move["type"] == "play")
        if move["type"] in ("play", "draw") and move.get("seat") == seat and not is_forced:
            yield version, move
        if move["type"] != "penalty_draw":
            before = move["type"], move.get("seat")


def ended_on_an_unmarked_cover(moves: Sequence[engine.Move], seat: int) -> bool:
    """An older record marks no forced moves, so only this shows that a bot won for someone who had gone."""
    last = next((move for move in reversed(moves) if move["type"] == "play" and move["seat"] == seat), None)
    return last is not None and "cover" in last and "present" not in last
