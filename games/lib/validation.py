"""Reads what a client sends strictly, and says what is wrong with it in a player's words."""

from collections.abc import Sequence
from typing import Any

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict
from pydantic_core import ErrorDetails

from games.lib.refusals import Refusal


class StrictSchema(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


def invalid(errors: Sequence[ErrorDetails | dict[str, Any]], *, skip: int = 0) -> Refusal:
    """Names the first bad field. `skip` drops the leading parts of its path that mean nothing to a caller."""
    path = [str(part) for part in errors[0]["loc"][skip:]]
    if path[:1] == ["action"]:
        del path[1:2]  # Pydantic puts the action's type there.
    field = ".".join(path)[:80] or "body"
    return Refusal("invalid", f"{field}: {_what_is_wrong(errors[0]['type'], errors[0].get('ctx', {}))}")


def _what_is_wrong(kind: str, limits: dict[str, Any]) -> str:
    """Pydantic's own messages are in English only, and for programmers."""
    if expected := limits.get("expected") or limits.get("expected_tags"):
        return _("This must be one of %(choices)s.") % {"choices": expected.replace(" or ", ", ")}
    if "ge" in limits:
        return _("This must be %(least)d or more.") % {"least": limits["ge"]}
    if "le" in limits:
        return _("This must be %(most)d or less.") % {"most": limits["le"]}
    if "max_length" in limits:
        return _("This is longer than %(most)d.") % {"most": limits["max_length"]}
    if kind in ("missing", "string_too_short", "union_tag_not_found"):
        return _("This is missing, or incomplete.")
    return (
        _("There is no such field.")
        if kind == "extra_forbidden"
        else _("This is not the right kind of value.")
    )


def is_count(text: str) -> bool:
    """For a version or a revision in a query string."""
    return text.isascii() and text.isdigit() and len(text) < 19
