"""The site's switches, and the log."""

from typing import Any

from django import forms
from django.contrib import admin
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from games.accounts.models import SiteSettings
from games.lib import topics
from games.matches.actions import quick_play
from games.moderation import log_reading
from games.moderation.admin.base import ModerationAdmin, why_field
from games.moderation.admin.desk import site
from games.moderation.models import LogEntry

MOST_WORDS_SEARCHED = 8


class SiteSettingsForm(forms.ModelForm[SiteSettings]):
    why = why_field()


@admin.register(SiteSettings, site=site)
class SiteSettingsAdmin(ModerationAdmin):
    form, change_form_template = SiteSettingsForm, "moderation/settings.html"

    def save_model(self, request: HttpRequest, obj: SiteSettings, form: Any, change: bool) -> None:
        obj.save()
        if "announcement" in form.changed_data:
            topics.publish(topics.topic("announcement"))
        if not obj.new_matches_open:
            transaction.on_commit(quick_play.close_waiting_tables)

    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is only the one row."""
        return redirect("admin:accounts_sitesettings_change", 1)

    def get_object(self, request: HttpRequest, object_id: str, from_field: Any = None) -> SiteSettings:
        """The row is not stored until the first change."""
        return SiteSettings.objects.first() or SiteSettings(pk=1)

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return bool(request.user.is_superuser)


@admin.register(LogEntry, site=site)
class LogAdmin(ModerationAdmin):
    heading, row_template = _("Log"), "moderation/rows/log_entry.html"
    search_help_text = _("Any word")
    search_fields = ["who__plain", "what__plain", "why__plain"]
    ordering = ["-at"]

    def get_changelist_instance(self, request: HttpRequest) -> Any:
        found: Any = super().get_changelist_instance(request)
        found.rows = log_reading.lines(found.result_list)
        return found

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[LogEntry], search_term: str) -> Any:
        for word in search_term.split()[:MOST_WORDS_SEARCHED]:
            as_written, _may_repeat = super().get_search_results(request, LogEntry.objects.all(), word)
            queryset = queryset.filter(Q(pk__in=as_written.values("pk")) | log_reading.about(word))
        return queryset, False

    def change_view(self, request: HttpRequest, *args: Any, **kwargs: Any) -> HttpResponse:
        """Its row says all that there is."""
        return redirect("admin:moderation_logentry_changelist")
