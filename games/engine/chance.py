from collections.abc import Sequence
from typing import Protocol, TypeVar

T = TypeVar("T")


class Chance(Protocol):
    """The part of `random.Random` that the rules use."""

    def choice(self, options: Sequence[T], /) -> T: ...

    def sample(self, options: Sequence[T], count: int, /) -> list[T]: ...


def shuffled(items: Sequence[T], chance: Chance) -> tuple[T, ...]:
    return tuple(chance.sample(items, len(items)))
