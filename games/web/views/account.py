"""A player's own pages: settings, devices, tokens, the people they know, and their data."""

from asgiref.sync import async_to_sync
from django.conf import settings
from django.contrib import messages
from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import devices, login_list, tokens, viewers
from games.accounts.groups import membership
from games.accounts.models import Player
from games.lib.refusals import for_adults_only
from games.matches import access
from games.matches.services import blocking, gameplay, personal_data
from games.web import shown_secrets
from games.web.current_player import require_player
from games.web.decorators import CONFIRMED, get_or_post, password_required
from games.web.forms.account import BlockForm, RevokeForm, SettingsForm, TokenForm
from games.web.views import language

MOST_TOKENS = 10


@login_required
def edit_settings(request: HttpRequest) -> HttpResponse:
    form = SettingsForm(request.POST or None, instance=Player.objects.get(pk=require_player(request).pk))
    if form.is_valid():
        form.instance.save(update_fields=SettingsForm.Meta.fields)
        messages.success(request, _("Saved."))
        response = redirect("settings")
        if language.may_change_the_devices(request):  # The cookie would outrank "like my device".
            response.delete_cookie(settings.LANGUAGE_COOKIE_NAME)
        return response
    return render(request, "me/settings.html", {"form": form})


@password_required
def list_devices(request: HttpRequest) -> HttpResponse:
    viewer = viewers.require(request)
    if request.method == "POST":
        devices.step_aside(request)
        devices.log_out_everywhere(viewer.player)
        return redirect("account_login")
    return render(
        request, "me/devices.html", {"devices": login_list.active_logins(viewer.player, viewer.device)}
    )


@password_required
def api_tokens(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    membership.require_adult(player)
    if revoked := RevokeForm.read(request.POST)["revoke"]:
        player.tokens.filter(pk=revoked).delete()
        return redirect("tokens")
    form = TokenForm(request.POST or None)
    if form.is_valid():
        if player.tokens.count() >= MOST_TOKENS:
            form.add_error(None, _("You can have %(most)d tokens at most.") % {"most": MOST_TOKENS})
        else:
            return shown_secrets.redirect_to(
                request, request.path, tokens.issue(player, form.cleaned_data["label"])
            )
    shown = shown_secrets.read(request, str)
    token = shown if shown and player.tokens.filter(digest=tokens.digest(shown)).exists() else None
    return render(
        request, "me/tokens.html", {"form": form, "token": token, "tokens": player.tokens.order_by("pk")}
    )


@login_required
def friends(request: HttpRequest) -> HttpResponse:
    viewer = viewers.require(request)
    player = viewer.player
    if request.method == "POST":
        asked = BlockForm.read(request.POST)
        other = Player.objects.filter(pk=asked["block_id"]).first() or Player.objects.known_as(
            asked["block"] or "", viewer.groups
        )
        if asked["unblock"]:
            player.blocks.filter(blocked=asked["unblock"]).delete()
        elif other and access.may_report_or_block(viewer, other):
            for match_id in blocking.block(player, other):
                async_to_sync(gameplay.leave)(match_id, viewer)
        else:
            messages.error(request, _("Nobody has that name."))
        return redirect("friends")
    blocked = Player.objects.filter(pk__in=player.blocks.values("blocked"))
    known = access.played_with(viewer).exclude(pk__in=blocked)[:50]
    return render(request, "me/friends.html", {"known": known, "blocked": blocked})


@require_safe
@password_required
def download(request: HttpRequest) -> HttpResponseBase:
    return data_of(request, require_player(request))


def data_of(request: HttpRequest, player: Player) -> HttpResponseBase:
    if CONFIRMED in request.GET:  # A download would leave the last page on show, with the password typed in.
        return render(request, "me/download.html", {"player": player})
    headers = {"Content-Disposition": f'attachment; filename="swapsite-{player.pk}.json"'}
    content = personal_data.export(player, viewers.require(request))
    return StreamingHttpResponse(content, content_type="application/json", headers=headers)


@get_or_post
@password_required
def delete(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    if player.is_child:
        raise for_adults_only()
    personal_data.require_deletable(player)
    if request.method == "POST":
        personal_data.delete(player)
        devices.step_aside(request)
        messages.success(request, _("The account is deleted."))
        return redirect("home")
    return render(request, "me/delete.html")
