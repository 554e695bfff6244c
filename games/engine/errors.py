class RuleError(Exception):
    """The rules refuse something. The state is unchanged, as it always is."""


class NotYourTurn(RuleError):
    def __init__(self, seat: int) -> None:
        super().__init__(f"It is not seat {seat}'s turn.")


class IllegalAction(RuleError):
    def __init__(self, seat: int, action: object) -> None:
        super().__init__(f"Seat {seat} may not do this now: {action}")


class BadRecord(RuleError):
    """`move` counts from 0, and is None when the fault is in the deal."""

    def __init__(self, move: int | None, reason: str) -> None:
        super().__init__(f"{'The deal' if move is None else f'Move {move}'} is impossible. {reason}")
        self.move = move
