"""The language switch in every page's footer."""

from django.http import HttpRequest, HttpResponse
from django.views import i18n

from games.accounts.models import Player
from games.web.forms.account import LanguageForm


def switch(request: HttpRequest) -> HttpResponse:
    form = LanguageForm(request.POST)
    if isinstance(request.user, Player) and form.is_valid():
        request.user.language = form.cleaned_data["language"]
        request.user.save(update_fields=["language"])
    return i18n.set_language(request)
