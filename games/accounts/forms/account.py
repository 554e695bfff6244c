"""The forms on a player's own pages."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.actions import faces, password_guesses
from games.accounts.avatars import ACCESSORIES, ANIMALS, COLORS, FACES, Face
from games.accounts.models import BOT_SPEEDS, THEMES, Player
from games.lib.refusals import Refusal
from games.web.buttons import ButtonForm, Number
from games.web.current_player import require_player

_FACE_FIELDS = "avatar", "color", "accessory"


class PasswordForm(forms.Form):
    """For a step that asks for it every time."""

    password = forms.CharField(label=gettext_lazy("Password"), strip=False, widget=forms.PasswordInput)

    def __init__(self, request: HttpRequest, player: Player | None = None) -> None:
        super().__init__(request.POST if request.method == "POST" else None)
        self._request, self._player = request, player or require_player(request)

    def clean_password(self) -> None:
        with password_guesses.counting(self._request, self._player.name):
            if not self._player.check_password(self.cleaned_data["password"]):
                raise forms.ValidationError(_("Incorrect password."))


class SettingsForm(forms.ModelForm[Player]):
    language = forms.ChoiceField(
        label=gettext_lazy("Language"),
        choices=[("", gettext_lazy("Like my device")), *settings.LANGUAGES],
        required=False,
        widget=forms.RadioSelect,
    )
    theme = forms.ChoiceField(
        label=gettext_lazy("Colours"), choices=THEMES, required=False, widget=forms.RadioSelect
    )
    bot_delay_ms = forms.ChoiceField(
        label=gettext_lazy("Bots' speed"), choices=BOT_SPEEDS, required=False, widget=forms.RadioSelect
    )

    color = forms.ChoiceField(
        label=gettext_lazy("Your colour"), choices={"": gettext_lazy("The usual"), **COLORS}, required=False
    )
    accessory = forms.ChoiceField(
        label=gettext_lazy("Your accessory"),
        choices={"": gettext_lazy("None"), **ACCESSORIES},
        required=False,
    )

    class Meta:
        model = Player
        fields = [
            "avatar", "is_little", "has_large_print", "has_high_contrast", "bot_delay_ms", "language",
            "theme", "sound", "hears_phrases", "slap_for_me",
        ]  # fmt: skip

    def __init__(self, *args: Any, **options: Any) -> None:
        """An animal that is a prize is chosen on the prizes' page."""
        super().__init__(*args, **options)
        if self.instance.is_child:
            del self.fields["is_little"]  # It stops a whole table's clock, so their adult decides.
        self._face = face = Face.read(self.instance.avatar)
        self.initial.update(zip(_FACE_FIELDS, face, strict=True))
        self.fields["avatar"] = forms.ChoiceField(
            label=_("Your animal"), choices=ANIMALS | {face.animal: FACES[face.animal]}
        )

    def face_choices(self) -> list[tuple[forms.BoundField, list[tuple[str, object, str]]]]:
        """Each part's field, and for each choice its value, its name, and their face with it."""
        return [
            (
                self[name],
                [
                    (value, words, str(self._face._replace(**{part: value})))
                    for value, words in self.fields[name].choices  # type: ignore[attr-defined]
                ],
            )
            for name, part in zip(_FACE_FIELDS, ("animal", "color", "accessory"), strict=True)
        ]

    def other_fields(self) -> list[forms.BoundField]:
        return [field for field in self if field.name not in _FACE_FIELDS]

    def clean(self) -> None:
        if not self.errors:
            face = Face(*(self.cleaned_data[name] for name in _FACE_FIELDS))
            try:
                faces.require_free(self.instance, face)
                self.cleaned_data["avatar"] = str(face)
            except Refusal as refusal:
                self.add_error("avatar", refusal.message)

    def clean_bot_delay_ms(self) -> int:
        """A speed that is left out stays as it is."""
        return int(self.cleaned_data["bot_delay_ms"] or self.instance.bot_delay_ms)


class TokenForm(forms.Form):
    label = forms.CharField(label=gettext_lazy("What is it for?"), max_length=40)


class RecoveryForm(forms.Form):
    name = forms.CharField(label=gettext_lazy("Name"))
    code = forms.CharField(
        label=gettext_lazy("Recovery code"), widget=forms.TextInput({"autocomplete": "off"})
    )
    password = forms.CharField(
        label=gettext_lazy("New Password"),
        strip=False,
        validators=[validate_password],
        widget=forms.PasswordInput({"autocomplete": "new-password"}),
    )


class LanguageForm(forms.Form):
    language = forms.ChoiceField(choices=settings.LANGUAGES)


class BlockForm(ButtonForm):
    player = Number()
    name = forms.Field(required=False)  # Typed, for someone who is not on the list.


class EmailForm(forms.Form):
    email = forms.EmailField(
        label=gettext_lazy("Email address"),
        help_text=gettext_lazy("This site sends no email. Leave it empty to remove your address."),
        max_length=254,
        required=False,
    )
