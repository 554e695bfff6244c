"""Reports, sanctions and appeals."""

from typing import Any

from django.contrib import admin
from django.db.models import QuerySet
from django.http import HttpRequest
from django.urls import reverse
from django.utils.translation import gettext_lazy as _

from games.accounts import viewers
from games.accounts.models import with_name_like
from games.accounts.viewers import Viewer
from games.lib.refusals import broken_form
from games.matches.domain import phrases
from games.moderation import access, impartiality, inbox
from games.moderation.actions import reports, sanctions
from games.moderation.admin.base import ModerationAdmin, required_note
from games.moderation.admin.desk import site
from games.moderation.models import Report, Sanction


class PlayerRecordAdmin(ModerationAdmin):
    search_fields = ["player__name"]
    search_help_text = _("Part of the player's name")
    fields = ["player"]
    list_select_related = ["player"]
    ordering = ["-id"]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Any], search_term: str) -> Any:
        if not search_term:  # A report can outlive its player.
            return queryset, False
        return queryset.filter(with_name_like(search_term, "player__")), False


@admin.register(Report, site=site)
class ReportAdmin(PlayerRecordAdmin):
    change_form_template, deeds = "moderation/report.html", ["resolve"]
    heading, row_template = _("Reports"), "moderation/rows/report.html"
    shortcuts = {"resolved_at__isempty=1": _("Waiting")}
    list_filter = [("resolved_at", admin.EmptyFieldListFilter), "reason"]

    def get_queryset(self, request: Any) -> QuerySet[Report]:
        return access.visible_reports(viewers.require(request))

    def render_change_form(self, request: Any, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        report: Report = context["original"]
        evidence = report.current_evidence()
        rounds = (
            report.match.moves.filter(data__type="slap_result").order_by("version") if report.match else []
        )
        number = str(evidence["seat"])
        context |= {
            "may_decide": impartiality.Deciders([report]).may_decide(viewers.require(request), report),
            "phrases": [(name, phrases.WORDS[phrase]) for name, phrase in evidence["phrases"]],
            "slap_times": [move.data["times"][number] for move in rounds if number in move.data["times"]],
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def resolve(self, actor: Viewer, subject: Report, asked: dict[str, Any]) -> str:
        if asked["kind"] not in (reports.DISMISS, *access.MODERATORS_MAY):
            raise broken_form()
        reports.resolve(actor, subject, asked["kind"], asked["note"], asked["until"])
        following = next((each for each in inbox.of(actor).reports if each.player_id != actor.pk), None)
        return (
            reverse("admin:moderation_report_change", args=[following.pk])
            if following
            else reverse("admin:index")
        )


@admin.register(Sanction, site=site)
class SanctionAdmin(PlayerRecordAdmin):
    change_form_template, deeds = "moderation/sanction.html", ["lift", "turn_down_appeal"]
    heading, row_template = _("Sanctions"), "moderation/rows/sanction.html"
    shortcuts = {"appeal_is_open__exact=1": _("Appeals"), "kind=ban": _("Ban")}
    list_filter = [("kind", admin.AllValuesFieldListFilter), "appeal_is_open"]

    def lift(self, actor: Viewer, subject: Sanction, asked: dict[str, Any]) -> None:
        sanctions.lift(actor, subject, required_note(asked))

    def turn_down_appeal(self, actor: Viewer, subject: Sanction, asked: dict[str, Any]) -> None:
        sanctions.turn_down_appeal(actor, subject, required_note(asked))
