"""For what a page's own buttons and hidden fields send."""

from collections.abc import Iterable
from typing import Any, TypeVar

from django import forms
from django.http import HttpRequest, QueryDict

from games.lib.refusals import broken_form
from games.web.redirects import safe_path

Choice = TypeVar("Choice", bound=str)


class ButtonForm(forms.Form):
    @classmethod
    def read(cls, data: QueryDict) -> dict[str, Any]:
        """The cleaned data. A player cannot mend an error here, so the request is refused."""
        form = cls(data)
        if not form.is_valid():
            raise broken_form()
        return form.cleaned_data


class Number(forms.IntegerField):
    """An id, a seat or a count, such as a button carries as its value."""

    def __init__(self, *, required: bool = False) -> None:
        super().__init__(min_value=0, max_value=10**18, required=required)


class Pressed(forms.BooleanField):
    """True if the button with this name sent the form."""

    class Button(forms.Widget):
        def value_from_datadict(self, data: Any, files: Any, name: str) -> bool:
            return name in data

    def __init__(self) -> None:
        super().__init__(required=False, widget=self.Button)


def number(request: HttpRequest, name: str) -> int:
    """The value of the button that sent the form."""
    try:
        return int(Number(required=True).clean(request.POST.get(name)))
    except forms.ValidationError:
        raise broken_form() from None


def choice(request: HttpRequest, name: str, allowed: Iterable[Choice]) -> Choice:
    for each in allowed:
        if each == request.POST.get(name):
            return each
    raise broken_form()


def onward(request: HttpRequest) -> str:
    """The page that the form's `next` field names, or else home."""
    return safe_path(request.POST.get("next", "").replace("\0", ""))
