"""What the buttons on a match's page send."""

import msgspec
from django import forms
from pydantic import ValidationError

from games.bots import LEVELS
from games.web.api import schemas
from games.web.forms.buttons import ButtonForm, Number, Pressed


class BotForm(ButtonForm):
    level = forms.ChoiceField(choices=[(level, level) for level in LEVELS])


class SeatForm(ButtonForm):
    """A page names a seat by its occupant. Released pages sent its number, which must keep working."""

    occupant = forms.CharField(required=False)
    seat = Number()

    def clean_seat(self) -> int | str:
        seat: int | str | None = self.cleaned_data.get("occupant") or self.cleaned_data["seat"]
        if seat is None:
            raise forms.ValidationError("No seat is named.")
        return seat


class HeadStartForm(SeatForm):
    ms = Number(required=True)


class CoverForm(ButtonForm):
    seat = Number(required=True)


class InviteForm(ButtonForm):
    player = Number(required=True)


class SwitchForm(ButtonForm):
    """Each switch has two buttons. These are the ones that turn it on."""

    live = Pressed()
    pause = Pressed()


class ShareForm(ButtonForm):
    revoke = Pressed()


class ActionForm(ButtonForm):
    id = forms.CharField(strip=False)
    version = Number(required=True)
    action = forms.CharField()

    def clean_action(self) -> schemas.ActionRequest:
        try:
            action = msgspec.json.decode(self.cleaned_data["action"])
            return schemas.ActionRequest.model_validate({**self.cleaned_data, "action": action})
        except (msgspec.DecodeError, RecursionError, ValidationError):
            raise forms.ValidationError("This is not an action.") from None


class ClockFrameForm(ButtonForm):
    """The version and revision that the parent page shows."""

    version = Number()
    revision = Number()
