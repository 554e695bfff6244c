"""Finds who is asking, and keeps the cookie that names their device."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.models import Device

RENEWED_AFTER = timedelta(days=1)


class IdentifyViewer(AuthenticationMiddleware):
    """Django's admin insists on a subclass of its own middleware."""

    def process_request(self, request: HttpRequest) -> None:
        viewers.identify(request)

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        viewer, key, now = viewers.current(request), devices.key_of(request), timezone.now()
        # Renewing the device and its cookie keeps its players for as long as it is in use.
        is_due = viewer and viewer.device_used_at and viewer.device_used_at < now - RENEWED_AFTER
        if is_due and response.status_code < 400:
            Device.objects.filter(pk=key).update(used_at=now)
        has_changed_player = viewer and request.session.modified
        if key and (is_due or has_changed_player or key != request.COOKIES.get(devices.COOKIE)):
            response.set_cookie(
                devices.COOKIE, key, settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax"
            )
        return response
