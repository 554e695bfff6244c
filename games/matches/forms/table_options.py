"""What a host can choose for a table. `table_choice` asks it in the waiting room."""

from typing import Any

from django import forms
from django.utils.translation import gettext_lazy as _

from games import engine
from games.accounts import access
from games.accounts.models import SiteSettings
from games.accounts.viewers import Viewer
from games.engine.house_rules import HOUSE_RULES
from games.groups.models import Group
from games.matches.domain.table import Table
from games.matches.forms.house_rules import HouseRulesForm, number_radios


class OptionsForm(HouseRulesForm):
    seats = number_radios(
        _("How many seats?"),
        [(number, number) for number in range(engine.MIN_SEATS, engine.MAX_SEATS + 1)],
        4,
        help_text=_("3 or 4 players is best. You can deal before every seat is taken."),
    )
    pace = forms.ChoiceField(
        label=_("When do you play?"),
        choices=[("live", _("Live, right now")), ("async", _("Over days"))],
        initial="live",
        widget=forms.RadioSelect,
    )
    turn_seconds = number_radios(
        _("Time for a turn"),
        [(15, _("15 seconds")), (30, _("30 seconds")), (60, _("1 minute")), (0, _("No clock"))],
        30,
    )
    turn_hours = number_radios(
        _("Time for a turn, over days"),
        [(1, _("1 hour")), (24, _("1 day")), (72, _("3 days")), (0, _("No clock"))],
        24,
    )
    visibility = forms.ChoiceField(
        label=_("Who can join and watch?"), initial="private", required=False, widget=forms.RadioSelect
    )

    rated = forms.BooleanField(
        label=_("Rated"),
        required=False,
        help_text=_("It counts for your rating. Accounts only, and no bots."),
    )

    def __init__(self, *args: Any, viewer: Viewer, **kwargs: Any) -> None:
        super().__init__(*args, **kwargs)
        self.order_fields(["seats", "pace", "turn_seconds", "turn_hours", "preset", *HOUSE_RULES])
        if viewer.player.is_guest:
            del self.fields["rated"]
        choices: list[tuple[str, Any]] = [("private", _("Only those with the code"))]
        choices += [
            (str(group.pk), group.name)
            for group in Group.objects.filter(pk__in=viewer.groups, archived_at=None)
        ]
        if SiteSettings.current().lobby_open and access.meets_strangers(viewer):
            choices.append(("public", _("Anyone")))
        self.fields["visibility"].choices = choices  # type: ignore[attr-defined]

    @staticmethod
    def showing(table: Table) -> dict[str, object]:
        options = table.options
        return {
            "seats": options.capacity,
            "pace": options.pace,
            "rated": options.rated,
            **HouseRulesForm.showing_rules(options.rules),
            "turn_seconds": options.live_turn_seconds or 0,
            "turn_hours": (options.async_turn_seconds or 0) // 3600,
            "visibility": table.group if options.visibility == "group" else options.visibility,
        }


def option_for(field: str, value: Any) -> dict[str, Any]:
    """What one field of the form sets in `Options`. House rules are read apart from these."""
    match field:
        case "seats":
            return {"capacity": value}
        case "turn_seconds":
            return {"live_turn_seconds": value or None}
        case "turn_hours":
            return {"async_turn_seconds": value * 3600 or None}
        case "visibility":
            return {"visibility": "group" if group_in(value) else value or "private"}
        case "pace" | "rated":
            return {field: value}
    return {}


def group_in(visibility: str) -> int | None:
    return int(visibility) if visibility.isdigit() else None
