"""What all of the admin's pages share."""

from datetime import datetime, time
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.views.decorators.http import require_POST

from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.moderation import audit_log
from games.moderation.models import Reason


class ActionForm(forms.Form):
    do = forms.CharField()
    reason = forms.ChoiceField(choices=Reason, required=False)
    note = forms.CharField(max_length=500, required=False)
    until = forms.DateField(required=False)
    player = forms.ModelChoiceField(Player.objects.all(), required=False)

    def clean_until(self) -> datetime | None:
        day = self.cleaned_data["until"]
        if day and not timezone.localdate() < day < day.replace(year=8000, day=1):
            raise forms.ValidationError("Choose a day that is still to come.")
        return day and datetime.combine(day, time.min, timezone.get_current_timezone())


class ModerationAdmin(admin.ModelAdmin[Any]):
    """Read-only for all staff, with buttons that post to `act`. Whatever is edited goes into the log."""

    show_full_result_count = False
    actions = None
    commits_in_steps = False  # For buttons that change a match. See `web.middleware.repeated_forms`.

    def act(self, actor: Player, subject: Any, asked: dict[str, Any]) -> str | None:
        """Carries out a button. Gives where to go next, if not back to the same page."""
        raise Refusal("invalid", "There is no such button.")

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self._act))
        view.commits_in_steps = self.commits_in_steps  # type: ignore[attr-defined]
        return [path("<slug:pk>/act/", view, name=f"{self.opts.model_name}_act"), *super().get_urls()]

    def _act(self, request: HttpRequest, pk: str) -> HttpResponse:
        subject, form, onward = self.get_object(request, pk), ActionForm(request.POST), None
        if subject is None or not isinstance(request.user, Player):
            raise Http404
        try:
            if not form.is_valid():
                raise Refusal(
                    "invalid", " ".join(f"{field}: {errors[0]}" for field, errors in form.errors.items())
                )
            onward = self.act(request.user, subject, form.cleaned_data)
            whom = getattr(subject, "player", subject)
            messages.success(request, f"Done: {form.cleaned_data['do']} ({whom}).")
        except Refusal as refusal:
            if refusal.code == "unavailable":  # Sending the form again must try again.
                raise
            messages.error(request, refusal.message)
        return (
            redirect(onward)
            if onward
            else redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", pk)
        )

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_module_permission = has_view_permission
    has_add_permission = has_delete_permission = has_change_permission

    def log_addition(self, request: Any, obj: Any, message: Any) -> Any:
        audit_log.write(request.user, f"add {self.opts.model_name} {obj.pk}", "admin form")

    def construct_change_message(self, request: Any, form: Any, *others: Any, **options: Any) -> Any:
        why = {"why": form.cleaned_data.get("why")}
        return [why, *super().construct_change_message(request, form, *others, **options)]

    def log_change(self, request: Any, obj: Any, message: Any) -> Any:
        fields = ", ".join(field for part in message for field in part.get("changed", {}).get("fields", []))
        audit_log.write(
            request.user,
            f"change {self.opts.model_name} {obj.pk}: {fields}",
            message[0]["why"] or "admin form",
        )


def required_note(asked: dict[str, Any]) -> str:
    if not asked["note"]:
        raise Refusal("invalid", "Say why, for the log.")
    return str(asked["note"])
