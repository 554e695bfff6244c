"""The language switch in every page's footer."""

from django.conf import settings
from django.http import HttpRequest, HttpResponse
from django.views import i18n

from games.accounts.models import Player


def switch(request: HttpRequest) -> HttpResponse:
    if isinstance(request.user, Player) and request.POST.get("language") in dict(settings.LANGUAGES):
        request.user.language = request.POST["language"]
        request.user.save(update_fields=["language"])
    return i18n.set_language(request)
