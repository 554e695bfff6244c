"""The forms of a family's or a class's adults."""

from operator import attrgetter

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Player, by_shown_name
from games.groups.models import Group


class GroupForm(forms.ModelForm[Group]):
    class Meta:
        model = Group
        fields = ["name"]
        widgets = {"name": forms.TextInput({"dir": "auto"})}


class KeepApartForm(forms.Form):
    first = forms.ModelChoiceField(Player.objects.none(), label=_("One child"))
    second = forms.ModelChoiceField(Player.objects.none(), label=_("The other"))

    def __init__(self, data: QueryDict | None, group: Group) -> None:
        super().__init__(data)
        for field in self.fields.values():
            field.label_from_instance = attrgetter("shown_name")  # type: ignore[attr-defined]
            field.widget.attrs["translate"] = "no"
            field.queryset = group.children.order_by(by_shown_name())  # type: ignore[attr-defined]

    def clean(self) -> None:
        if not self.errors and self.cleaned_data["first"] == self.cleaned_data["second"]:
            self.add_error("second", _("Choose two different children."))
