"""What a client sends about a puzzle."""

from typing import Annotated

from pydantic import Field

from games import engine
from games.lib.validation import StrictSchema


class PuzzleActions(StrictSchema):
    actions: list[Annotated[engine.Play | engine.Draw, Field(discriminator="type")]] = Field(
        max_length=20, description="All of the player's actions so far, in order."
    )


class PuzzleForAGroup(PuzzleActions):
    group: int = Field(ge=0, le=10**18)
    hints_given: int = Field(default=0, ge=0, le=3, description="The idea, then the card, then the move.")
