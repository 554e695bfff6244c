"""Shows a new secret at an address of its own, so that a reload or another language shows it again."""

from datetime import timedelta
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import urlencode
from django.views.decorators.http import require_POST

from games.accounts import encryption
from games.accounts.models import ShownSecret
from games.lib import random_tokens
from games.web import buttons

T = TypeVar("T")

SHOWN_FOR = timedelta(minutes=10)


def redirect_to(request: HttpRequest, path: str, secret: object, **query: str) -> HttpResponse:
    """The address holds the key to the secret, and works only in this session, until its player changes."""
    if not request.user.is_authenticated:
        request.session.flush()
        request.session.create()
    key = random_tokens.new()
    ShownSecret.objects.create(
        id=_row_id(request, path, key),
        session_id=str(request.session.session_key),
        content=encryption.encrypt(key, secret),
        expires_at=timezone.now() + SHOWN_FOR,
    )
    return redirect(f"{path}?{urlencode({**query, 'shown': key})}")


def read(request: HttpRequest, kind: type[T]) -> T | None:
    key = request.GET.get("shown")
    if not key or request.method == "POST":
        return None
    found = ShownSecret.objects.filter(
        id=_row_id(request, request.path, key),
        session=request.session.session_key,
        expires_at__gt=timezone.now(),
    ).first()
    return encryption.decrypt(key, found.content, kind) if found else None


@require_POST
def forget(request: HttpRequest) -> HttpResponse:
    """The button with which the reader says that they have it."""
    ShownSecret.objects.filter(session=request.session.session_key).delete()
    return redirect(buttons.onward(request))


def _row_id(request: HttpRequest, path: str, key: str) -> str:
    """It has the player too, since a slow request can store a secret just after a switch."""
    return encryption.row_id(f"{request.user.pk} {path} {key}")
