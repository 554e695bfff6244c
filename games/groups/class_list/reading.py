"""A list, and how it is being read. It travels in the preview's form, so no surname is ever stored."""

from typing import Self

import msgspec
from django.core import signing

from games.groups.class_list.layout import Layout
from games.groups.class_list.sheets import LARGEST_FILE, Sheet, too_many_cells

_SALT = "class list with answers"
_LONGEST_PACKED = LARGEST_FILE * 3 // 4  # The names must fit beside it in one request.


class Reading(msgspec.Struct, frozen=True):
    sheets: list[Sheet]
    number: int  # Of the chosen sheet.
    layout: Layout
    answers: dict[str, str] = {}  # What the teacher typed or chose, by an entry's key.

    @classmethod
    def unpacked(cls, packed: str) -> Self:
        return msgspec.convert(signing.loads(packed, salt=_SALT), cls)

    @property
    def sheet(self) -> Sheet:
        return self.sheets[self.number]

    def packed(self) -> str:
        packed = signing.dumps(msgspec.to_builtins(self), salt=_SALT, compress=True)
        if len(packed) > _LONGEST_PACKED:
            raise too_many_cells()
        return packed
