"""Checks records by replaying them through the engine."""

import json
from collections.abc import Iterator
from typing import Annotated, Any

from pydantic import Field, TypeAdapter, ValidationError

from games import engine
from games.matches.domain.records import Record

_RECORD = TypeAdapter(Record)
_MOVE: TypeAdapter[engine.Move] = TypeAdapter(Annotated[engine.Move, Field(discriminator="type")])


def records_in(content: bytes) -> Iterator[Any]:
    """One record, a list of them, or one on each line, in any Unicode encoding. Raises ValueError."""
    text, decoder, position = content.decode(json.detect_encoding(content)), json.JSONDecoder(), 0
    if not text.strip():
        raise ValueError("the file is empty")
    while text[position : position + 4096].strip():
        try:
            found, position = decoder.raw_decode(text, position + _spaces_at(text, position))
        except RecursionError:
            raise ValueError("it is nested too deeply") from None
        yield from found if isinstance(found, list) else [found]


def first_error(candidate: Any) -> str | None:
    """The first thing wrong with a record, if anything is."""
    if not isinstance(candidate, dict) or not isinstance(candidate.get("moves"), list):
        return "This is not a match record."
    try:
        record: Any = _RECORD.validate_python({**candidate, "moves": []}, strict=True)
    except ValidationError as error:
        return _described(error, "The record")
    if not record["hands"] and not candidate["moves"] and record["status"] == "abandoned":
        return None
    if record["dealer"] is None or record["top"] is None or len(record["seats"]) != len(record["hands"]):
        return "The deal is impossible. It needs a dealer, a top card and a hand for each seat."
    try:
        end = engine.replay(record, _well_formed(candidate["moves"]))
    except engine.RuleError as error:
        return str(error)
    if end.winner != record["winner"] or (end.winner is not None) != (record["status"] == "finished"):
        return f"The moves give the winner as {end.winner}, which the record's winner or status contradicts."
    return None


def _well_formed(moves: list[Any]) -> Iterator[engine.Move]:
    for number, move in enumerate(moves):
        try:
            yield _MOVE.validate_python(move, strict=True)
        except ValidationError as error:
            raise engine.BadRecord(number, _described(error, "It")) from None


def _described(error: ValidationError, what: str) -> str:
    first = error.errors()[0]
    return f"{what} has a bad {'.'.join(map(str, first['loc'])) or 'shape'}: {first['msg']}."


def _spaces_at(text: str, position: int) -> int:
    window = text[position : position + 4096]
    return len(window) - len(window.lstrip())
