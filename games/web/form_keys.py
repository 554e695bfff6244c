"""What a view can know of the form that it answers. `middleware.repeated_forms` explains the keys."""

import json
from collections.abc import Mapping

from django.conf import settings
from django.http import HttpRequest

from games.accounts.models import SentForm
from games.lib import random_tokens

FIELD = "form_key"


def sent_form(request: HttpRequest) -> SentForm | None:
    """None for a form with no key. Its id is the same each time that it is sent."""
    return getattr(request, "sent_form", None)


def idempotency_key(request: HttpRequest) -> str | None:
    return form.id if (form := sent_form(request)) else None


def browser_id(request: HttpRequest) -> str:
    """A hash of the browser's cookies. A login changes it, so the same id means that no login has arrived."""
    return browser_with(request.COOKIES)


def browser_with(cookies: Mapping[str, str]) -> str:
    names = settings.CSRF_COOKIE_NAME, settings.SESSION_COOKIE_NAME
    return random_tokens.digest(json.dumps([cookies.get(name, "") for name in names]))
