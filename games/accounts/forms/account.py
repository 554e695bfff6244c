"""The forms on a player's own pages."""

from typing import Any

from django import forms
from django.conf import settings
from django.contrib.auth.password_validation import validate_password
from django.http import HttpRequest
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts.actions import password_guesses
from games.accounts.avatars import ANIMALS, FACES
from games.accounts.models import BOT_SPEEDS, THEMES, Player
from games.web.buttons import ButtonForm, Number
from games.web.current_player import require_player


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

    class Meta:
        model = Player
        fields = [
            "avatar", "is_little", "bot_delay_ms", "language", "theme", "sound", "hears_phrases",
            "slap_for_me",
        ]  # fmt: skip

    def __init__(self, *args: Any, **options: Any) -> None:
        """A face that is a prize is chosen on the prizes' page."""
        super().__init__(*args, **options)
        faces = ANIMALS | {self.instance.avatar: FACES[self.instance.avatar]}
        self.fields["avatar"] = forms.ChoiceField(choices=faces)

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
