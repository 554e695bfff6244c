"""The forms of a family's or a class's adults."""

from operator import attrgetter

from django import forms
from django.http import QueryDict
from django.utils.translation import gettext_lazy as _

from games.accounts.models import Player, by_shown_name
from games.groups.models import Group
from games.web.buttons import Pressed


class GroupForm(forms.ModelForm[Group]):
    class Meta:
        model = Group
        fields = ["name", "is_family"]
        widgets = {"name": forms.TextInput({"dir": "auto"})}


class NewGroupForm(GroupForm):
    pasted = forms.CharField(
        label=_("The children's names, one on each line"),
        help_text=_("First names are enough. You can also add them later, or from a spreadsheet."),
        required=False,
        widget=forms.Textarea({"rows": 6, "dir": "auto", "translate": "no"}),
    )
    starts_a_lesson = Pressed()
    field_order = ["name", "pasted", "is_family"]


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
