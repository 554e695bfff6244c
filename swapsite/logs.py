"""One JSON object a line. Values that others put in their messages stay out: they may be secrets or cards."""

import json
import logging
import traceback
from datetime import UTC, datetime

from django.core.exceptions import RequestAborted

_OURS = ("games.", "swapsite.")


class JsonLines(logging.Formatter):
    def __init__(self, shows_values: bool = False) -> None:
        super().__init__()
        self._shows_values = shows_values

    def format(self, record: logging.LogRecord) -> str:
        route = getattr(getattr(record, "request", None), "resolver_match", None)
        arguments = route.kwargs if route else {}
        line = {
            "time": datetime.fromtimestamp(record.created, UTC).isoformat(timespec="milliseconds"),
            "level": record.levelname,
            "logger": record.name,
            "message": self._message(record),
            "match": getattr(record, "match", None) or arguments.get("match_id") or arguments.get("id"),
            "route": route and route.route,  # Not the path, which may hold a token.
            "error": record.exc_info and record.exc_info[1] and self._error(record.exc_info[1]),
        }
        return json.dumps({name: value for name, value in line.items() if value})

    def _message(self, record: logging.LogRecord) -> str:
        if self._shows_values or record.name.startswith(_OURS):
            return record.getMessage()
        if hasattr(record, "status_code"):
            return f"Answered {record.status_code}"
        return str(record.msg).partition("\n")[0].replace(": %s", "")

    def _error(self, error: BaseException) -> list[str]:
        frames = traceback.extract_tb(error.__traceback__)
        cause = self._error(error.__cause__) if error.__cause__ else []
        return [
            *cause,
            "Traceback",
            *(f"{frame.filename}:{frame.lineno} in {frame.name}" for frame in frames),
            repr(error) if self._shows_values else type(error).__qualname__,
        ]


class SkipExpectedErrors(logging.Filter):
    """Leaves out a client that hung up, and each request that an outage turns away."""

    def filter(self, record: logging.LogRecord) -> bool:
        has_hung_up = record.exc_info and isinstance(record.exc_info[1], RequestAborted)
        return getattr(record, "status_code", None) != 503 and not has_hung_up
