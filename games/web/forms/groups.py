"""The forms of a family's or a class's adults."""

from itertools import count

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.accounts.groups import class_list
from games.accounts.groups.models import Group
from games.accounts.models import Player, Separation
from games.web.api import schemas
from games.web.forms.buttons import ButtonForm, Number, Pressed, broken_form


class GroupForm(forms.ModelForm[Group]):
    class Meta:
        model = Group
        fields = ["name"]


class LeaveGroupForm(ButtonForm):
    leave = Number()


class GroupButtonsForm(ButtonForm):
    link = forms.CharField(required=False)  # The role that a new joining link gives.
    revoke = Number()
    remove = Number()
    report = Number()
    do = forms.CharField(required=False)  # About that report.


class ChildButtonsForm(ButtonForm):
    card = Pressed()
    export = Pressed()
    delete = Pressed()
    do = forms.CharField(required=False)
    reason = forms.CharField(required=False)


class KeepApartForm(forms.Form):
    first = forms.ModelChoiceField(Player.objects.none(), label=_("One child"))
    second = forms.ModelChoiceField(Player.objects.none(), label=_("The other"))

    def __init__(self, data: QueryDict | None, group: Group) -> None:
        super().__init__(data)
        for field in self.fields.values():
            field.queryset = group.children.order_by("name_key")  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["first"] == self.cleaned_data["second"]:
            self.add_error("second", _("Choose two different children."))

    def save(self) -> None:
        first, second = sorted(child.pk for child in self.cleaned_data.values())
        Separation.objects.get_or_create(first_id=first, second_id=second)


class LiftSeparationForm(ButtonForm):
    lift = Number()


class ClassListForm(forms.Form):
    """A file, pasted text, or the names and rows of the preview. `class_list` reads them."""

    file = forms.FileField(required=False, allow_empty_file=True)
    pasted = forms.Field(required=False)
    name = forms.Field(required=False, widget=forms.MultipleHiddenInput)
    row = forms.Field(required=False, widget=forms.MultipleHiddenInput)

    @property
    def is_preview(self) -> bool:
        return bool(self["name"].data)

    def entries(self) -> list[class_list.Entry]:
        if not self.is_valid():
            raise broken_form()
        sent = self.cleaned_data
        if self.is_preview:
            rows = [int(row) if schemas.is_count(row) else 0 for row in sent["row"]]
            numbered = zip(rows if len(rows) == len(sent["name"]) else count(1), sent["name"], strict=False)
            return [class_list.Entry(row, "", name.strip()) for row, name in numbered if name.strip()]
        return (
            class_list.read_file(sent["file"].read())
            if sent["file"]
            else class_list.read(sent["pasted"] or "")
        )
