"""The forms about one child."""

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.accounts import names
from games.accounts.models import Player
from games.groups.actions import child_accounts
from games.groups.models import Group
from games.groups.needs import NEEDS
from games.web.buttons import ButtonForm, Pressed


class ChildNameForm(forms.Form):
    name = forms.CharField(
        label=_("Their name in this group"), widget=forms.TextInput({"autocomplete": "off", "dir": "auto"})
    )

    def __init__(self, data: QueryDict | None, group: Group, child: Player) -> None:
        super().__init__(data, initial={"name": child.shown_name})
        self._group, self._child = group, child

    def clean_name(self) -> str:
        name = names.tidy(self.cleaned_data["name"])
        child_accounts.check_name(self._group, name, self._child)
        return name


class RenameForm(ChildNameForm):
    login_too = forms.BooleanField(
        label=_("Change their login name too"),
        help_text=_("Their password stays the same, but the name on their card will no longer work."),
        required=False,
    )


class GuestCodeForm(forms.Form):
    code = forms.CharField(
        label=_("The code on the guest's screen"),
        widget=forms.TextInput(
            {"autocomplete": "off", "autocapitalize": "characters", "spellcheck": "false"}
        ),
    )
    confirm = Pressed()


class _Ids(forms.TypedMultipleChoiceField):
    """A child who has left the group since the page was drawn is passed over."""

    def __init__(self) -> None:
        super().__init__(coerce=int, required=False)

    def valid_value(self, value: str) -> bool:
        return value.isascii() and value.isdigit() and len(value) < 19


class NeedsForm(ButtonForm):
    """`shown` has the children that the page listed, since a box that is not ticked sends nothing."""

    shown = _Ids()

    def __init__(self, data: QueryDict) -> None:
        super().__init__(data)
        self.fields |= {need.field: _Ids() for need in NEEDS}


class NewYearForm(forms.ModelForm[Group]):
    children = _Ids()

    class Meta:
        model = Group
        fields = ["name"]
        labels = {"name": _("Next year's name")}
        widgets = {"name": forms.TextInput({"dir": "auto"})}
