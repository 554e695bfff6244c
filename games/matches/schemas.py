"""What clients may send about a match, on the socket and in the API alike."""

from datetime import datetime
from typing import Annotated, Any, Literal, cast

from pydantic import Field, create_model
from typing_extensions import TypedDict

from games import engine
from games.bots import Level
from games.engine import slap_race
from games.engine.house_rules import HOUSE_RULES, HouseRule
from games.lib.validation import StrictSchema
from games.matches.domain.phrases import PhraseId
from games.matches.domain.play import Submission
from games.matches.domain.table import Options, Pace, Visibility

MIN_TURN_SECONDS, MAX_TURN_SECONDS = 5, 14 * 86_400


ABOUT_THE_CLOCK = "Null for no clock. Left out, it is 30 at live pace and 86400 at async pace."


Milliseconds = Annotated[float, Field(ge=0, allow_inf_nan=False)]


class TimedSlap(TypedDict):
    type: Literal["slap"]
    ms: Milliseconds


class ActionRequest(StrictSchema):
    id: str = Field(min_length=1, max_length=64)
    version: int = Field(ge=0)
    action: Annotated[engine.ChooseColor | engine.Play | engine.Draw | TimedSlap, Field(discriminator="type")]

    def submission(self, arrived_at: datetime) -> Submission:
        return Submission(self.id, self.version, cast(engine.Action, self.action), arrived_at)


class Seen(StrictSchema):
    version: int = Field(ge=0)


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
        default=None, ge=MIN_TURN_SECONDS, le=MAX_TURN_SECONDS, description=ABOUT_THE_CLOCK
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


class ChoosingRequest(StrictSchema):
    open: bool = True


class SpeedRequest(StrictSchema):
    bot_delay_ms: int = Field(ge=0, le=3000)


class SeatRequest(StrictSchema):
    head_start_ms: int = Field(ge=0, le=slap_race.MAX_HEAD_START_MS)


class Claim(StrictSchema):
    ms: Milliseconds


class PhraseRequest(StrictSchema):
    phrase: PhraseId
