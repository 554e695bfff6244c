"""Finds who is asking, and keeps the cookie that names their device."""

from datetime import timedelta

from django.conf import settings
from django.contrib.auth.middleware import AuthenticationMiddleware
from django.http import HttpRequest, HttpResponseBase
from django.utils import timezone

from games.accounts import devices, viewers
from games.accounts.models import Device

RENEWED_AFTER = timedelta(days=1)


class IdentifyViewer(AuthenticationMiddleware):
    """Django's admin insists on a subclass of its own middleware."""

    def process_request(self, request: HttpRequest) -> None:
        sent = request.COOKIES.get(devices.COOKIE)
        viewers.identify(request)
        viewer, now = viewers.current(request), timezone.now()
        # Renewing the device keeps its guests for as long as it is in use.
        if viewer and viewer.device_used_at and viewer.device_used_at < now - RENEWED_AFTER:
            Device.objects.filter(pk=viewer.device).update(used_at=now)
            sent = None
        request.fresh_device_cookie = sent  # type: ignore[attr-defined]

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        key = devices.key_of(request)
        is_stale = key != getattr(request, "fresh_device_cookie", key)
        if key and (is_stale or (request.session.modified and viewers.current(request))):
            response.set_cookie(
                devices.COOKIE, key, settings.SESSION_COOKIE_AGE, httponly=True, samesite="Lax"
            )
        return response
