"""What clients may send, on the socket and in the API alike."""

from collections.abc import Sequence
from datetime import datetime
from typing import Annotated, Any, Literal, cast

from django.utils.translation import gettext as _
from pydantic import BaseModel, ConfigDict, Field, create_model
from pydantic_core import ErrorDetails
from typing_extensions import TypedDict

from games import engine
from games.bots import Level
from games.engine import race
from games.engine.house_rules import HOUSE_RULES, HouseRule
from games.events.models import Tournament
from games.events.tournaments.setup import MOST_ROUNDS
from games.lib.refusals import Refusal
from games.matches.domain.phrases import PhraseId
from games.matches.domain.play import Submission
from games.matches.domain.table import Options, Pace, Visibility

MIN_TURN_SECONDS, MAX_TURN_SECONDS = 5, 14 * 86_400
LONGEST_HOLD_SECONDS = 25  # Of a long poll.
_CLOCK = "Null for no clock. Left out, it is 30 at live pace and 86400 at async pace."
Milliseconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class StrictSchema(BaseModel):
    model_config = ConfigDict(strict=True, extra="forbid")


class TimedSlap(TypedDict):
    type: Literal["slap"]
    ms: Milliseconds


class ActionRequest(StrictSchema):
    id: str = Field(min_length=1, max_length=64)
    version: int = Field(ge=0)
    action: Annotated[engine.ChooseColor | engine.Play | engine.Draw | TimedSlap, Field(discriminator="type")]

    def submission(self, arrived_at: datetime) -> Submission:
        return Submission(self.id, self.version, cast(engine.Action, self.action), arrived_at)


class PuzzleActions(StrictSchema):
    actions: list[Annotated[engine.Play | engine.Draw, Field(discriminator="type")]] = Field(
        max_length=20, description="All of the player's actions so far, in order."
    )


class PuzzleForAGroup(PuzzleActions):
    group: int = Field(ge=0, le=10**18)


class Seen(StrictSchema):
    version: int = Field(ge=0)


class Pairing(StrictSchema):
    code: str
    match: str | None = None
    group: int | None = None
    tournament: str | None = None


class NewGuest(StrictSchema):
    name: str


class NewGuestWithCode(NewGuest):
    code: str | None = Field(
        default=None, description="A table's or a tournament's. A private site asks for it from the internet."
    )


def _field_for(rule: HouseRule) -> Any:
    if rule.numbers:
        return int, Field(default=rule.default, ge=rule.numbers[0], le=rule.numbers[-1])
    return bool, rule.default


HouseRules: Any = create_model(
    "HouseRules", __base__=StrictSchema, **{name: _field_for(rule) for name, rule in HOUSE_RULES.items()}
)


class TableOptions(StrictSchema):
    seats: int = Field(default=4, ge=engine.MIN_SEATS, le=engine.MAX_SEATS)
    pace: Pace = "live"
    bot_delay_ms: int = Field(default=900, ge=0, le=3000)
    turn_seconds: int | None = Field(
        default=None, ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS, description=_CLOCK
    )
    visibility: Visibility = "private"
    group: int | None = Field(default=None, description="For group visibility, if the host is in several.")
    rated: bool = False
    rules: HouseRules = HouseRules()

    def options(self) -> Options:
        clock: dict[str, Any] = {}
        if "turn_seconds" in self.model_fields_set:
            clock[f"{self.pace}_turn_seconds"] = self.turn_seconds
        return Options(
            self.seats,
            self.pace,
            self.bot_delay_ms,
            visibility=self.visibility,
            rated=self.rated,
            rules=cast(engine.Rules, self.rules.model_dump(exclude_defaults=True)),
            **clock,
        )


class NewMatch(TableOptions):
    bots: list[Level] = Field(default=[], max_length=engine.MAX_SEATS - 1)


class NewTournament(StrictSchema):
    rounds: int = Field(ge=1, le=MOST_ROUNDS)
    final: bool = False
    turn_seconds: int | None = Field(
        default=None, ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS, description=_CLOCK
    )
    rules: HouseRules = HouseRules()
    group: int | None = None
    pace: Pace = "live"
    round_minutes: int | None = Field(default=None, ge=1, le=MAX_TURN_SECONDS // 60)

    def tournament(self) -> Tournament:
        has_clock = "turn_seconds" in self.model_fields_set
        return Tournament(
            group_id=self.group,
            rounds=self.rounds,
            has_final=self.final,
            is_live=self.pace == "live",
            turn_seconds=self.turn_seconds if has_clock else Options(pace=self.pace).turn_seconds,
            round_minutes=self.round_minutes,
            rules=self.rules.model_dump(exclude_defaults=True),
        )


class NextRound(StrictSchema):
    round: int = Field(ge=1)


class NewOrder(StrictSchema):
    order: list[int] = Field(max_length=engine.MAX_SEATS)


class JoinRequest(StrictSchema):
    code: str


class NewBot(StrictSchema):
    level: Level = "easy"


class PaceRequest(StrictSchema):
    pace: Pace


class PauseRequest(StrictSchema):
    paused: bool = True


class SpeedRequest(StrictSchema):
    bot_delay_ms: int = Field(ge=0, le=3000)


class SeatRequest(StrictSchema):
    head_start_ms: int = Field(ge=0, le=race.MAX_HEAD_START_MS)


class Claim(StrictSchema):
    ms: Milliseconds


class PhraseRequest(StrictSchema):
    phrase: PhraseId


class Switches(StrictSchema):
    """Those left out stay as they are."""

    sound: bool = True
    hears_phrases: bool = True
    slap_for_me: bool = False


class PushKeys(TypedDict):
    p256dh: Annotated[str, Field(max_length=100)]
    auth: Annotated[str, Field(max_length=100)]


class PushSubscription(StrictSchema):
    endpoint: str = Field(max_length=2000)
    keys: PushKeys


class PushReplacement(PushSubscription):
    old: PushSubscription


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
