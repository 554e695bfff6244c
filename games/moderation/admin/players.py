from typing import Any

from allauth.mfa.models import Authenticator
from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm, UserChangeForm
from django.db import transaction
from django.db.models import Q, QuerySet
from django.http import HttpRequest

from games.accounts import names, sessions
from games.accounts.models import Player
from games.lib.refusals import Refusal
from games.moderation import audit_log, sanctions
from games.moderation.admin.base import ModerationAdmin
from games.moderation.admin_site import site
from games.moderation.models import Kind, Reason


class NewPlayerForm(AdminUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ("name",)


class PlayerForm(UserChangeForm):  # type: ignore[type-arg]
    why = forms.CharField(required=False, help_text="For the log.")


@admin.register(Player, site=site)
class PlayerAdmin(ModerationAdmin, UserAdmin[Player]):
    form, add_form = PlayerForm, NewPlayerForm
    change_form_template = "admin/player.html"
    add_fieldsets = [(None, {"fields": ["name", "password1", "password2"]})]
    readonly_fields = [
        "is_guest",
        "managed_by",
        "name_in_group",
        "date_joined",
        "last_login",
        "barred_until",
        "muted_until",
    ]
    list_display = ["name", "is_guest", "is_staff", "barred_until", "date_joined"]
    list_filter = ["is_guest", "is_staff", ("barred_until", admin.EmptyFieldListFilter)]
    search_fields = ["name"]
    search_help_text = "Part of a name, or a player's number."
    ordering = ["-id"]
    filter_horizontal = ()

    def get_fieldsets(self, request: Any, obj: Any = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        private = (
            ["password", "email", "avatar", "is_active", "is_superuser", "why"]
            if request.user.is_superuser
            else []
        )
        return [(None, {"fields": ["name", *self.readonly_fields, *private]})]

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Player], search_term: str) -> Any:
        number = Q(pk=search_term) if search_term.isdecimal() else Q()
        login = Q(caseless_key__contains=names.caseless_key(search_term))
        return queryset.filter(login | Q(name_in_group__icontains=search_term) | number), False

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Otherwise a moderator could spell out an email address, one filter at a time."""
        return lookup.partition("__")[0] in ("is_guest", "is_staff", "barred_until")

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return bool(request.user.is_superuser)

    has_add_permission = has_change_permission

    def render_change_form(self, request: Any, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        return super().render_change_form(request, {**context, "reasons": Reason.choices}, *args, **kwargs)

    @transaction.atomic
    def act(self, actor: Player, subject: Player, asked: dict[str, Any]) -> None:
        if asked["do"] in Kind.values and asked["reason"]:
            sanctions.give(actor, subject, asked["do"], asked["reason"], asked["note"], asked["until"])
            return
        if not actor.is_superuser:
            raise Refusal("forbidden", "Only an administrator can do that.")
        if asked["do"] == "reset-second-factor":
            Authenticator.objects.filter(user=subject).delete()
            sessions.log_out_everywhere(subject)
        elif asked["do"] in ("appoint", "dismiss") and not (
            subject.is_guest or subject.is_child or subject.is_superuser
        ):
            subject.is_staff = asked["do"] == "appoint"
            subject.save(update_fields=["is_staff"])
        else:
            raise Refusal("illegal", "Only an adult's own account can be a moderator.")
        audit_log.write(actor, f"{asked['do']} player {subject.pk}", asked["note"] or "admin button")
