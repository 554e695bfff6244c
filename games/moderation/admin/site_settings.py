"""The site's switches, and the log."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect

from games.accounts.models import SiteSettings
from games.moderation.admin.base import ModerationAdmin
from games.moderation.admin_site import site
from games.moderation.models import LogEntry


@admin.register(SiteSettings, site=site)
class SiteSettingsAdmin(ModerationAdmin):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is only the one row."""
        return redirect("admin:accounts_sitesettings_change", SiteSettings.objects.get_or_create(pk=1)[0].pk)

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return bool(request.user.is_superuser)


@admin.register(LogEntry, site=site)
class LogAdmin(ModerationAdmin):
    list_display = ["at", "who", "what", "why"]
    search_fields = ["who", "what", "why"]
    ordering = ["-at"]
