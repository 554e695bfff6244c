"""The language switch in every page's footer."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n

from games.accounts.actions import devices
from games.accounts.forms.account import LanguageForm
from games.accounts.models import Player


def switch(request: HttpRequest) -> HttpResponse:
    form = LanguageForm(request.POST)
    if isinstance(request.user, Player) and form.is_valid():
        request.user.language = form.cleaned_data["language"]
        request.user.save(update_fields=["language"])
    response = i18n.set_language(request)
    if not may_change_the_devices(request):
        response.cookies.pop(settings.LANGUAGE_COOKIE_NAME, None)
    return response


def may_change_the_devices(request: HttpRequest) -> bool:
    """The cookie is the language of every player here who has chosen none, so no one of them sets it."""
    return not request.user.is_authenticated or len(devices.players(request)) < 2
