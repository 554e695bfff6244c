"""Downloading a player's data and deleting their account: their own, or that of a child in their care."""

from collections.abc import AsyncIterator

from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.models import Player
from games.groups.access import managed_group
from games.groups.views.children import child_of
from games.home import account_deletion, export
from games.lib.refusals import for_adults_only
from games.moderation import audit_log
from games.moderation.deeds import Deed
from games.web.current_player import require_player
from games.web.decorators import CONFIRMED, get_or_post, password_required


@require_safe
@password_required
def download(request: HttpRequest) -> HttpResponseBase:
    return _data_of(request, require_player(request))


@get_or_post
@password_required
def delete(request: HttpRequest) -> HttpResponse:
    player = require_player(request)
    if player.is_child:
        raise for_adults_only()
    account_deletion.require_deletable(player)
    if request.method == "POST":
        account_deletion.delete(player)
        devices.step_aside(request)
        messages.success(request, _("The account is deleted."))
        return redirect("home")
    return render(request, "home/delete.html")


@require_safe
@password_required
def download_childs(request: HttpRequest, group_id: int, child_id: int) -> HttpResponseBase:
    _group, child = child_of(request, group_id, child_id, even_if_archived=True)
    return _data_of(request, child)


@get_or_post
@password_required
def delete_child(request: HttpRequest, group_id: int, child_id: int) -> HttpResponse:
    group, child = child_of(request, group_id, child_id, even_if_archived=True)
    if request.method == "POST":
        account_deletion.delete(child)
        audit_log.write(viewers.require(request).player, Deed.DELETE_CHILD, group=group.pk)
        messages.success(request, _("The account is deleted."))
        return redirect(group)
    return render(request, "home/delete_child.html", {"group": group, "child": child})


@require_safe
@password_required
def download_groups(request: HttpRequest, group_id: int) -> HttpResponseBase:
    group = managed_group(group_id, viewers.require(request), even_if_archived=True)
    content = export.group_as_json(group, viewers.require(request))
    return _download(request, f"group-{group.pk}", group.name, content)


def _data_of(request: HttpRequest, player: Player) -> HttpResponseBase:
    content = export.as_json(player, viewers.require(request))
    return _download(request, str(player.pk), player.shown_name, content, is_own=player == request.user)


def _download(
    request: HttpRequest, key: str, whose: str, content: AsyncIterator[bytes], *, is_own: bool = False
) -> HttpResponseBase:
    if CONFIRMED in request.GET:  # A download would leave the last page on show, with the password typed in.
        return render(request, "home/download.html", {"whose": whose, "is_own": is_own})
    headers = {"Content-Disposition": f'attachment; filename="swapsite-{key}.json"'}
    return StreamingHttpResponse(content, content_type="application/json", headers=headers)
