from functools import cache
from typing import Any
from zoneinfo import available_timezones

from django import forms
from django.utils.translation import gettext_lazy

from games.accounts.models import Player
from games.notices import email, outbox

_HOURS = [(hour, f"{hour:02}:00") for hour in range(24)]


@cache
def time_zones() -> list[tuple[str, str]]:
    zones = sorted(zone for zone in available_timezones() if "/" in zone and not zone.startswith("Etc/"))
    return [(zone, zone.replace("_", " ")) for zone in ["UTC", *zones]]


class NoticesForm(forms.ModelForm[Player]):
    by_email = forms.BooleanField(label=gettext_lazy("Tell me by email"), required=False)
    quiet_from = forms.TypedChoiceField(label=gettext_lazy("No notices from"), choices=_HOURS, coerce=int)
    quiet_until = forms.TypedChoiceField(
        label=gettext_lazy("Until"),
        help_text=gettext_lazy("Choose the same hour twice for no quiet hours."),
        choices=_HOURS,
        coerce=int,
    )
    time_zone = forms.ChoiceField(label=gettext_lazy("Time zone"), choices=time_zones)

    class Meta:
        model = Player
        fields = ["by_email", "quiet_from", "quiet_until", "time_zone", "wants_digest"]

    def __init__(self, *args: Any, devices_zone: str, **kwargs: Any) -> None:
        """A child or a guest is not asked for a time zone, and has their device's."""
        super().__init__(*args, **kwargs)
        if not self.instance.has_own_account:
            del self.fields["time_zone"]
            if devices_zone in dict(time_zones()):
                self.instance.time_zone = devices_zone
        if not (self.instance.is_staff or self.instance.memberships.filter(role="manager").exists()):
            del self.fields["wants_digest"]
        if email.confirmed_address(self.instance):
            self.initial["by_email"] = self.instance.channels.filter(kind="email").exists()
        else:
            del self.fields["by_email"]

    def apply(self) -> None:
        self.instance.save(update_fields=["quiet_from", "quiet_until", "time_zone", "wants_digest"])
        outbox.look_again_at_those_held(self.instance)
        if self.cleaned_data.get("by_email"):
            self.instance.channels.get_or_create(kind="email")
        elif "by_email" in self.fields:  # It is missing while the site's mail is off.
            self.instance.channels.filter(kind="email").delete()
