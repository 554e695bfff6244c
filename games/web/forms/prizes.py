from django import forms

from games.solo.journey.prizes import PRIZES
from games.web.forms.buttons import ButtonForm


class WearForm(ButtonForm):
    wear = forms.ChoiceField(required=False, choices=[(prize.key, prize.key) for prize in PRIZES])
    take_off = forms.ChoiceField(
        required=False, choices=[(field, field) for field in ("card_back", "table_color")]
    )
