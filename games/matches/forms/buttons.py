"""What the buttons on a match's page send. The cleaned data of each are the arguments of an action."""

import msgspec
from django import forms
from django.utils import timezone
from pydantic import ValidationError

from games.bots import LEVELS
from games.engine.slap_race import MAX_HEAD_START_MS
from games.matches import schemas
from games.web.buttons import ButtonForm, Number, Pressed


class BotForm(ButtonForm):
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS])


class CoverForm(ButtonForm):
    seat = Number(required=True)


class InviteForm(ButtonForm):
    player = Number(required=True)


class ClockFrameForm(ButtonForm):
    """The version and revision that the parent page shows."""

    version = Number()
    revision = Number()


class SeatForm(ButtonForm):
    """A page names a seat by its occupant. A program may send the seat's number instead."""

    occupant = forms.CharField(required=False)
    seat = Number()

    def clean_seat(self) -> object:
        if (seat := self.cleaned_data.pop("occupant", "") or self.cleaned_data["seat"]) is None:
            raise forms.ValidationError("No seat is named.")
        return seat


class HeadStartForm(SeatForm):
    ms = Number(required=True)

    def clean_ms(self) -> object:
        return min(self.cleaned_data["ms"], MAX_HEAD_START_MS)


class PaceForm(ButtonForm):
    live = Pressed()

    def clean(self) -> dict[str, object]:
        return {"chosen": "live" if self.cleaned_data["live"] else "async"}


class PauseForm(ButtonForm):
    pause = Pressed()

    def clean(self) -> dict[str, object]:
        return {"paused": self.cleaned_data["pause"]}


class OptionsButtonForm(ButtonForm):
    def clean(self) -> dict[str, object]:
        return {"sent": self.data}  # For `Choice`, which needs the player.


class ActionForm(ButtonForm):
    id = forms.CharField(strip=False)
    version = Number(required=True)
    action = forms.CharField()

    def clean(self) -> dict[str, object]:
        try:
            action = msgspec.json.decode(self.cleaned_data.get("action", ""))
            request = schemas.ActionRequest.model_validate({**self.cleaned_data, "action": action})
        except (msgspec.DecodeError, RecursionError, ValidationError):
            raise forms.ValidationError("This is not an action.") from None
        return {"submission": request.submission(timezone.now())}


class LeaveTogetherForm(ButtonForm):
    player = Number()  # With none, everyone at the screen leaves.
