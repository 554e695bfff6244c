"""What a player sends to the moderators."""

from django import forms
from django.utils.text import normalize_newlines

from games.moderation.models import Reason
from games.web.buttons import ButtonForm, Number


class ReportForm(ButtonForm):
    player = Number(required=True)
    reason = forms.ChoiceField(choices=Reason)
    match = forms.CharField(required=False, empty_value=None)


class AcknowledgeForm(ButtonForm):
    shown_at = forms.DateTimeField(required=False)  # Whatever changed after that is still unread.
    name = forms.Field(required=False)  # After a forced change of name.
    player = Number()  # Who has the device next, if this player is barred.


class _Paragraphs(forms.CharField):
    def to_python(self, value: object) -> str:
        """A browser counts a line break as one character, and sends it as two."""
        return normalize_newlines(super().to_python(value) or "")


class AppealForm(forms.Form):
    text = _Paragraphs(max_length=500)
