"""Whose seat it was, from the stored moves."""

from collections import Counter


def was_theirs(player, number, joined_at, left_at, not_arrived, moves):
    """As the manual defines it, worked out apart from the server's own function."""
    turns = Counter()
    for version, move in enumerate(moves):
        follows_own_draw = version and (moves[version - 1]["type"], moves[version - 1].get("seat")) == (
            "draw",
            number,
        )
        if (
            version >= joined_at
            and move.get("seat") == number
            and move["type"] in ("play", "draw")
            and not follows_own_draw
            and "forced" not in move
        ):
            has_left = left_at is not None and version >= left_at
            turns[has_left or move.get("present") is False] += 1
    return player not in not_arrived and turns[True] <= turns[False]
