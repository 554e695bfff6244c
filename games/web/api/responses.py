"""Encodes answers and refusals."""

from typing import Any

import msgspec
from django.http import HttpResponse
from typing_extensions import TypedDict

from games.lib.refusals import Code, Refusal

_STATUS: dict[Code, int] = {
    "invalid": 400,
    "unauthenticated": 401,
    "forbidden": 403,
    "banned": 403,
    "not_found": 404,
    "too_large": 413,
    "rate_limited": 429,
    "unavailable": 503,
}
_CONFLICT = 409


class Problem(TypedDict):
    code: Code
    message: str


class Error(TypedDict):
    error: Problem


def status_of(refusal: Refusal) -> int:
    return _STATUS.get(refusal.code, _CONFLICT)


def json_response(body: object, status: int = 200) -> HttpResponse:
    return HttpResponse(msgspec.json.encode(body), status=status, content_type="application/json")


def error_response(refusal: Refusal, status: int | None = None) -> HttpResponse:
    body: Error = {"error": {"code": refusal.code, "message": refusal.message}}
    return with_retry_after(json_response(body, status or status_of(refusal)), refusal)


def with_retry_after(response: HttpResponse, refusal: Refusal) -> HttpResponse:
    if refusal.retry_after:
        response["Retry-After"] = refusal.retry_after
    return response


def documented(shape: object, status: int = 200) -> dict[int, Any]:
    """An operation's possible answers, for the OpenAPI document."""
    return {status: shape} | dict.fromkeys(sorted({*_STATUS.values(), _CONFLICT}), Error)


class Nothing(TypedDict):
    pass
