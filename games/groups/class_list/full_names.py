"""Takes the first name out of a whole one, at the place that a heading or the teacher gives."""

import re
from typing import NamedTuple

_SUFFIX_OR_MIDDLE_INITIAL = re.compile(r",? (Jr|Sr|II|III|IV)\.?(?=,|$)|(?<=\w) \w\.(?= \w\w)")
_NUMBERED = re.compile(r"[^\s,]+ \d+")  # "Pupil 4".
_WITH_AN_INITIAL = re.compile(r"[^\s,]+ [A-ZÀ-\u058f]\.?")  # "Maria G", but also "Smith J".


class Cut(NamedTuple):
    """Which parts are the first name, in each name that has as many parts, divided in the same way."""

    divider: str
    parts: int
    start: int
    stop: int

    def fits(self, name: str) -> bool:
        is_among_first_names = self.parts == 1 and _WITH_AN_INITIAL.fullmatch(name) is not None
        return self == WHOLE or is_among_first_names or shape(name) == (self.divider, self.parts)

    def split(self, name: str) -> tuple[str, str]:
        """The first name, and the rest."""
        if self.parts == 1:
            return name, ""
        parts = _parts(name)
        first = " ".join(parts[self.start : self.stop])
        return re.sub(r" \w\.$", "", first), " ".join(parts[: self.start] + parts[self.stop :])


WHOLE = Cut("", 1, 0, 1)


def shape(name: str) -> tuple[str, int]:
    count = len(_parts(name))
    return "," if "," in name and count > 1 else " ", count


def cuts(name: str) -> list[Cut]:
    """Each single part, then each longer beginning or end, then all of it."""
    divider, count = shape(name)
    spans = [(each, each + 1) for each in range(count)] if count > 1 else []
    spans += [span for size in range(2, min(count, 4)) for span in ((0, size), (count - size, count))]
    return [*(Cut(divider, count, *span) for span in spans), WHOLE]


def _parts(name: str) -> list[str]:
    name = _SUFFIX_OR_MIDDLE_INITIAL.sub("", name)
    divided = name.split(",") if "," in name else [name] if _NUMBERED.fullmatch(name) else name.split()
    return [part.strip() for part in divided if part.strip()]
