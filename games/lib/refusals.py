from typing import Literal

from django.utils.translation import gettext as _

Code = Literal[
    "invalid",
    "unauthenticated",
    "forbidden",
    "banned",
    "not_found",
    "stale",
    "not_your_turn",
    "illegal",
    "false_slap",
    "full",
    "started",
    "not_finished",
    "name_taken",
    "too_large",
    "rate_limited",
    "unavailable",
]


class Refusal(Exception):
    """A request that changed nothing: a code for programs, and a sentence for people."""

    def __init__(self, code: Code, message: str, *, retry_after: int | None = None) -> None:
        super().__init__(message)
        self.code = code
        self.message = message
        self.retry_after = retry_after  # In seconds, for `rate_limited`.

    def about(self, field: str) -> "Refusal":
        """The same refusal for a program, which is told which field is malformed."""
        return Refusal(self.code, f"{field}: {self.message}") if self.code == "invalid" else self


def unavailable() -> Refusal:
    return Refusal("unavailable", _("The server is having trouble. Try again in a moment."))


def broken_form() -> Refusal:
    return Refusal("invalid", _("That button did not work. Try again."))


def for_adults_only() -> Refusal:
    return Refusal("forbidden", _("Ask your teacher or parent to do this."))
