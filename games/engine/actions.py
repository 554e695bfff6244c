"""What a player may ask for. These are the shapes that the API sends and takes."""

from typing import Literal, NotRequired

# Pydantic, which checks these shapes at the API, cannot read Python 3.11's own TypedDict.
from typing_extensions import TypedDict

from games.engine.cards import Card, Color

Direction = Literal["left", "right"]


class ChooseColor(TypedDict):
    type: Literal["choose_color"]
    color: Color


class Play(TypedDict):
    type: Literal["play"]
    card: Card
    color: NotRequired[Color]
    direction: NotRequired[Direction]
    target: NotRequired[int]


class Draw(TypedDict):
    type: Literal["draw"]


class Slap(TypedDict):
    type: Literal["slap"]
    ms: NotRequired[float]


TurnAction = ChooseColor | Play | Draw
Action = TurnAction | Slap
