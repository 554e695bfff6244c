from typing import Any

from django import forms
from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import BaseUserCreationForm
from django.db.models import Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.translation import gettext_lazy as _

from games.accounts.actions import faces
from games.accounts.avatars import FACES, Face
from games.accounts.models import Player, with_name_like
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal, broken_form
from games.moderation import access
from games.moderation.actions import sanctions, staff
from games.moderation.admin.base import ModerationAdmin, why_field
from games.moderation.admin.desk import site
from games.moderation.log_reading import PLAYERS_FIELDS


class NewPlayerForm(BaseUserCreationForm[Player]):
    class Meta:
        model = Player
        fields = ("name",)
        labels = {"name": _("Name")}


class PlayerForm(forms.ModelForm[Player]):
    why = why_field()

    class Meta:
        model = Player
        fields = ("name", "email", "avatar", "is_active", "is_superuser")
        labels = PLAYERS_FIELDS
        help_texts = dict.fromkeys(fields, "")

    def __init__(self, *args: Any, **options: Any) -> None:
        super().__init__(*args, **options)
        if "avatar" in self.fields:
            own = {self.instance.avatar: FACES[Face.read(self.instance.avatar).animal]}
            self.fields["avatar"] = forms.ChoiceField(label=_("Animal"), choices=FACES | own)


@admin.register(Player, site=site)
class PlayerAdmin(ModerationAdmin, UserAdmin[Player]):
    deeds = "sanction", "appoint", "dismiss", "reset_second_factor"
    form, add_form = PlayerForm, NewPlayerForm
    change_form_template = "moderation/player.html"
    add_fieldsets = [(None, {"fields": ["name", "password1", "password2"]})]
    add_form_template, change_user_password_template = (
        "moderation/new_player.html",
        "moderation/new_password.html",
    )
    heading, row_template = _("Players"), "moderation/rows/player.html"
    shortcuts = {
        "barred_until__isempty=0": _("Suspended or banned"),
        "is_staff__exact=1": _("Moderators"),
        "is_guest__exact=1": _("Guests"),
    }
    list_display = ["name"]
    list_select_related = ["managed_by"]
    list_filter = ["is_guest", "is_staff", ("barred_until", admin.EmptyFieldListFilter)]
    search_fields = ["name"]
    search_help_text = _("Part of a name, or a player's number")
    ordering = ["-id"]
    filter_horizontal = ()

    def get_fieldsets(self, request: Any, obj: Any = None) -> Any:
        if obj is None:
            return self.add_fieldsets
        # An owner must not lock themselves out.
        rights = [] if obj == request.user else ["is_active", *["is_superuser"] * obj.has_own_account]
        private = ["email", "avatar", *rights, "why"] if request.user.is_superuser else []
        return [(None, {"fields": ["name", *private]})]

    def describe_change(self, form: Any, name: str) -> tuple[str, object, object]:
        """The log is for good, so it keeps no name, address or password."""
        is_kept = name in ("avatar", "is_active", "is_superuser")
        return super().describe_change(form, name) if is_kept else (name, None, None)

    def render_change_form(self, request: Any, context: dict[str, Any], *args: Any, **kwargs: Any) -> Any:
        """A form that was refused has written on its player, and the page must show them as they are."""
        if context["original"]:
            context["original"] = Player.objects.get(pk=context["original"].pk)
        return super().render_change_form(request, context, *args, **kwargs)

    def save_model(self, request: HttpRequest, obj: Player, form: Any, change: bool) -> None:
        obj.is_staff |= obj.is_superuser
        super().save_model(request, obj, form, change)
        faces.set_apart(obj)

    def user_change_password(self, request: HttpRequest, id: str, form_url: str = "") -> HttpResponse:
        """For their own, an owner gives the old one first, and stays logged in."""
        if id == str(request.user.pk):
            return redirect("account_change_password")
        return super().user_change_password(request, id, form_url)

    def response_add(self, request: HttpRequest, obj: Player, post_url_continue: Any = None) -> HttpResponse:
        return redirect("admin:accounts_player_change", obj.pk)

    def get_search_results(self, request: HttpRequest, queryset: QuerySet[Player], search_term: str) -> Any:
        number = Q(pk=search_term) if search_term.isdecimal() else Q()
        return queryset.filter(with_name_like(search_term) | number), False

    def lookup_allowed(self, lookup: str, value: Any, request: Any = None) -> bool:
        """Otherwise a moderator could spell out an email address, one filter at a time."""
        return lookup.partition("__")[0] in ("is_guest", "is_staff", "barred_until")

    def has_change_permission(self, request: Any, obj: Any = None) -> bool:
        return bool(request.user.is_superuser)

    has_add_permission = has_change_permission

    def sanction(self, actor: Viewer, subject: Player, asked: dict[str, Any]) -> None:
        if asked["kind"] not in access.MODERATORS_MAY:
            raise broken_form()
        if not asked["reason"]:
            raise Refusal("invalid", str(_("Choose a reason")))
        sanctions.give(actor, subject, asked["kind"], asked["reason"], asked["note"], asked["until"])

    def appoint(self, actor: Viewer, subject: Player, asked: dict[str, Any]) -> None:
        staff.set_moderator(actor, subject, asked["note"], is_one=True)

    def dismiss(self, actor: Viewer, subject: Player, asked: dict[str, Any]) -> None:
        staff.set_moderator(actor, subject, asked["note"], is_one=False)

    def reset_second_factor(self, actor: Viewer, subject: Player, asked: dict[str, Any]) -> None:
        staff.reset_second_factor(actor, subject, asked["note"])
