"""The admin's pages for players and matches."""

from typing import Any

from django.contrib import admin
from django.contrib.auth.admin import UserAdmin
from django.contrib.auth.forms import AdminUserCreationForm
from django.core.exceptions import PermissionDenied
from django.db.models import QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect
from django.utils.html import format_html, format_html_join

from games.accounts.models import Player, SiteSettings
from games.matches.models import Match, Seat

admin.site.site_header = admin.site.site_title = "swapsite"
admin.site.index_title = "Administration"


class NewPlayerForm(AdminUserCreationForm):  # type: ignore[type-arg]
    class Meta:
        model = Player
        fields = ("name",)


@admin.register(Player)
class PlayerAdmin(UserAdmin[Player]):
    add_form = NewPlayerForm
    add_fieldsets = [(None, {"fields": ["name", "password1", "password2"]})]
    fieldsets = [
        (None, {"fields": ["name", "password", "email", "avatar", "is_guest", "date_joined", "last_login"]}),
        ("Permissions", {"fields": ["is_active", "is_staff", "is_superuser", "groups"]}),
    ]
    readonly_fields = ["is_guest", "date_joined", "last_login"]
    list_display = ["name", "is_guest", "is_active", "is_staff", "date_joined"]
    list_filter = ["is_guest", "is_active", "is_staff"]
    search_fields = ["name", "name_key"]
    ordering = ["-id"]


@admin.register(SiteSettings)
class SiteSettingsAdmin(admin.ModelAdmin[SiteSettings]):
    def changelist_view(self, request: HttpRequest, extra_context: Any = None) -> HttpResponse:
        """There is only the one row."""
        if not self.has_view_permission(request):
            raise PermissionDenied
        return redirect("admin:accounts_sitesettings_change", SiteSettings.objects.get_or_create(pk=1)[0].pk)

    def has_add_permission(self, request: HttpRequest) -> bool:
        return False


class ReadOnly:
    """A match changes only through the keeper."""

    def has_add_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_change_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False

    def has_delete_permission(self, request: HttpRequest, obj: Any = None) -> bool:
        return False


class SeatInline(ReadOnly, admin.TabularInline[Seat, Match]):
    model = Seat
    fields = ["number", "player", "bot_avatar", "bot", "left_at"]


@admin.register(Match)
class MatchAdmin(ReadOnly, admin.ModelAdmin[Match]):
    inlines = [SeatInline]
    fields = [
        "id",
        "status",
        "pace",
        "visibility",
        "created_at",
        "started_at",
        "ended_at",
        "won_by",
        "move_list",
    ]
    list_display = ["id", "status", "pace", "players", "version", "created_at"]
    list_filter = ["status", "pace", "visibility"]
    search_fields = ["id__exact", "seats__player__name"]
    ordering = ["-created_at"]

    def get_queryset(self, request: HttpRequest) -> QuerySet[Match]:
        return super().get_queryset(request).prefetch_related("seats__player")

    @admin.display
    def players(self, match: Match) -> str:
        return ", ".join(seat.name for seat in match.seats.all())

    @admin.display
    def won_by(self, match: Match) -> str:
        return next((seat.name for seat in match.seats.all() if seat.number == match.winner), "Nobody")

    @admin.display(description="Moves")
    def move_list(self, match: Match) -> str:
        if match.ended_at is None:
            return "Moves show cards, so they are hidden from everyone until the match has ended."
        names = [seat.name for seat in match.seats.all()]
        rows = (
            (
                move.version,
                names[move.data.get("seat", move.data.get("winner"))],
                move.data["type"],
                _details(move.data, names),
            )
            for move in match.moves.order_by("version")
        )
        cells = format_html_join("", "<tr><td>{}</td><td>{}</td><td>{}</td><td>{}</td></tr>", rows)
        return format_html("<table>{}</table>", cells)


def _details(move: dict[str, Any], names: list[str]) -> str:
    named: dict[str, str] = {key: names[move[key]] for key in ("target", "loser") if key in move}
    if "times" in move:
        named["times"] = " / ".join(f"{names[int(seat)]} {ms}" for seat, ms in move["times"].items())
    return ", ".join(
        f"{key}: {value}" for key, value in (move | named).items() if key not in ("seat", "type")
    )
