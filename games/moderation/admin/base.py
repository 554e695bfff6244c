"""What all of the admin's pages share."""

from collections.abc import Mapping, Sequence
from datetime import datetime, time, timedelta
from typing import Any

from django import forms
from django.contrib import admin, messages
from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.urls import URLPattern, path
from django.utils import timezone
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy
from django.views.decorators.http import require_POST

from games.accounts import viewers
from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.moderation import audit_log
from games.moderation.deeds import Deed
from games.moderation.models import Reason

_REFUSED = "refused_form"  # In the session, so that the page shows again what was typed.


class ActionForm(forms.Form):
    kind = forms.CharField(required=False)  # Of a sanction.
    reason = forms.ChoiceField(choices=Reason, required=False)
    note = forms.CharField(max_length=500, required=False)
    until = forms.DateField(required=False)
    player = forms.ModelChoiceField(Player.objects.all(), required=False)

    def clean_until(self) -> datetime | None:
        day = self.cleaned_data["until"]
        if day and not timezone.localdate() < day < day.replace(year=8000, day=1):
            raise forms.ValidationError(_("Choose a day that is still to come."))
        return day and datetime.combine(day, time.min, timezone.get_current_timezone())


class ModerationAdmin(admin.ModelAdmin[Any]):
    """Read-only for all staff, with a route for each of its `deeds`. Whatever is edited goes into the log.

    Its pages are our own templates, in templates/moderation/: a row of the list, and a page for one.
    """

    heading: object = ""  # Of the list.
    row_template = ""
    shortcuts: Mapping[str, object] = {}  # Links that filter the list, by their query.
    list_per_page = 50
    show_full_result_count = False
    actions = None
    change_list_template = "moderation/list.html"
    # The names of methods. Each is given the actor, the subject and the form, and may say where to go next.
    deeds: Sequence[str] = ()
    commits_in_steps = False  # For buttons that change a match. See `web.middleware.repeated_forms`.

    def get_urls(self) -> list[URLPattern]:
        view = self.admin_site.admin_view(require_POST(self._carry_out))
        view.commits_in_steps = self.commits_in_steps  # type: ignore[attr-defined]
        routes = [
            path(
                f"<slug:pk>/{deed.replace('_', '-')}/", view, {"deed": deed}, f"{self.opts.model_name}_{deed}"
            )
            for deed in self.deeds
        ]
        return [*routes, *super().get_urls()]

    def _carry_out(self, request: HttpRequest, pk: str, deed: str) -> HttpResponse:
        subject, form, onward = self.get_object(request, pk), ActionForm(request.POST), None
        if subject is None:
            raise Http404
        try:
            if not form.is_valid():
                raise Refusal("invalid", " ".join(str(errors[0]) for errors in form.errors.values()))
            onward = getattr(self, deed)(viewers.require(request), subject, form.cleaned_data)
            messages.success(request, _("Done, and written in the log."))
        except Refusal as refusal:
            if refusal.code == "unavailable":  # Sending the form again must try again.
                raise
            messages.error(request, refusal.message)
            request.session[_REFUSED] = {name: str(form[name].data or "")[:2000] for name in form.fields}
        return (
            redirect(onward)
            if onward
            else redirect(f"admin:{self.opts.app_label}_{self.opts.model_name}_change", pk)
        )

    def history_view(self, request: HttpRequest, object_id: str, extra_context: Any = None) -> HttpResponse:
        return redirect("admin:moderation_logentry_changelist")

    def has_view_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return self.admin_site.has_permission(request)

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    has_module_permission = has_view_permission
    has_add_permission = has_delete_permission = has_change_permission

    def log_addition(self, request: Any, obj: Any, message: Any) -> Any:
        audit_log.write(request.user, Deed.ADD_PLAYER, player=obj.pk)

    def construct_change_message(self, request: Any, form: Any, *others: Any, **options: Any) -> Any:
        """Django hands this to `log_change`."""
        changed = [self.describe_change(form, name) for name in form.changed_data if name != "why"]
        return changed, form.cleaned_data.get("why")

    def describe_change(self, form: Any, name: str) -> tuple[str, object, object]:
        return name, form.initial[name], form.cleaned_data[name]

    def log_change(self, request: Any, obj: Any, message: Any) -> Any:
        changes, why = message
        if any(field.startswith("password") for field, *_values in changes):
            audit_log.write(request.user, Deed.SET_PASSWORD, player=obj.pk)
        elif changes and isinstance(obj, Player):
            audit_log.write(request.user, Deed.CHANGE_PLAYER, player=obj.pk, why=why or "", changes=changes)
        elif changes:
            audit_log.write(request.user, Deed.CHANGE_SETTINGS, why=why or "", changes=changes)

    def render_change_form(self, request: Any, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        context |= {
            "typed": request.session.pop(_REFUSED, {}),
            "tomorrow": timezone.localdate() + timedelta(1),
        }
        return super().render_change_form(request, context, *args, **kwargs)

    def response_change(self, request: HttpRequest, obj: Any) -> HttpResponse:
        messages.success(request, _("Saved."))
        return redirect(request.path)


def required_note(asked: dict[str, Any]) -> str:
    if not asked["note"]:
        raise Refusal("invalid", _("Say why, for the log."))
    return str(asked["note"])


def why_field() -> forms.CharField:
    return forms.CharField(label=gettext_lazy("Why, for the log"), required=False, max_length=500)
