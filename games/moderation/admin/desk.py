"""An admin site that lists only our own pages, and opens on the work that is waiting."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.views import redirect_to_login
from django.core.exceptions import PermissionDenied
from django.http import HttpRequest
from django.shortcuts import redirect
from django.template.response import TemplateResponse
from django.urls import reverse

from games.accounts import viewers
from games.matches.models import Match
from games.matches.runtime import live_tables
from games.moderation import activity, log_reading
from games.moderation.models import LogEntry
from games.moderation.views.adults import inbox_context


class Site(admin.AdminSite):
    index_template = "moderation/front_page.html"

    def has_permission(self, request: HttpRequest) -> bool:
        viewer = viewers.current(request)
        return viewer is not None and viewer.moderates

    def login(self, request: HttpRequest, extra_context: Any = None) -> Any:
        """Always through allauth, with its limits and its second factor."""
        if not request.user.is_authenticated:
            return redirect_to_login(reverse("admin:index"))
        if not getattr(request.user, "is_staff", False):
            raise PermissionDenied
        return redirect("admin:index" if self.has_permission(request) else "mfa_activate_totp")

    def logout(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_logout")

    def app_index(self, request: HttpRequest, app_label: str, extra_context: Any = None) -> Any:
        return redirect("admin:index")

    def password_change(self, request: HttpRequest, extra_context: Any = None) -> Any:
        return redirect("account_change_password")

    def index(self, request: HttpRequest, extra_context: Any = None) -> TemplateResponse:
        live = Match.objects.filter(due_at__isnull=False, status="playing", pace="live", deserted_since=None)
        work = inbox_context(viewers.require(request)) | {
            "online": len(live_tables.players_at()),
            "live_count": live.count(),
            "live": live.order_by("-created_at").prefetch_related("seats__player")[:10],
            "week": activity.last_week(),
            "recent": log_reading.lines(LogEntry.objects.order_by("-at")[:10]),
        }
        return super().index(request, work)


site = Site()
