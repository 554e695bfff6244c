"""Shows a new secret at an address of its own, so that a reload or another language shows it again."""

import secrets
from datetime import timedelta
from typing import TypeVar

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils import timezone
from django.utils.http import urlencode

from games.accounts import encryption
from games.accounts.models import ShownSecret

T = TypeVar("T")

SHOWN_FOR = timedelta(minutes=10)


def redirect_to(request: HttpRequest, path: str, secret: object, **query: str) -> HttpResponse:
    """The address holds the key to the secret, and works only with this login."""
    if request.session.session_key is None:
        request.session.create()
    key = secrets.token_urlsafe(16)
    ShownSecret.objects.create(
        id=encryption.row_id(path + key),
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
        id=encryption.row_id(request.path + key),
        session=request.session.session_key,
        expires_at__gt=timezone.now(),
    ).first()
    return encryption.decrypt(key, found.content, kind) if found else None
