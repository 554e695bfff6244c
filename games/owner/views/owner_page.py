"""The owner's page: whether all is well, backups, and tests of mail and push."""

import shlex
from collections.abc import AsyncIterator
from contextlib import suppress
from pathlib import Path

from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse, HttpResponseBase, StreamingHttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.http import content_disposition_header
from django.utils.translation import gettext as _

from games.accounts import rate_limits, viewers
from games.accounts.actions import signups
from games.accounts.forms.account import PasswordForm
from games.accounts.models import Player
from games.lib import alphabets, site_address
from games.lib.bridge import in_thread
from games.lib.refusals import Refusal
from games.lib.topics import topic
from games.matches.runtime import live_tables
from games.moderation import audit_log, inbox
from games.moderation.deeds import Deed
from games.notices import outbox
from games.notices.message import Message, Undelivered, Unreachable
from games.owner import daily_backups, site_health
from games.owner.forms import BackupForm, TestMailForm
from games.web import buttons
from games.web.current_player import require_player
from games.web.decorators import commits_in_steps, deed, get_or_post, owner_required

NAMES_SHOWN = 40


@commits_in_steps  # No transaction may stay open while a backup is made.
@get_or_post
@owner_required
def page(request: HttpRequest) -> HttpResponseBase:
    """Its own form downloads a backup."""
    owner, password = require_player(request), PasswordForm(request)
    if password.is_valid():
        return _download(request, owner, BackupForm.read(request.POST)["file"])
    online = live_tables.players_at()
    context = {
        "topics": [topic("services"), topic("inbox")],
        "inbox": inbox.of(viewers.require(request)),
        "findings": site_health.findings(),
        "public_address": site_address.public(),
        "can_set_a_tunnel": not settings.PUBLIC_ORIGIN,
        "shows_wifi": site_address.has_tunnel() or not site_address.public(),
        "has_wifi_switch": site_address.has_wifi_switch(),
        "is_open_to_wifi": site_address.is_open_to_wifi(),
        "by_name": site_address.by_name(),
        "by_number": site_address.by_number(),
        "port": site_address.port(),
        "has_arrived": site_address.chosen.has_arrived,
        "invitations": [
            (each, site_address.current() + reverse("account_signup", query={"invitation": each.token}))
            for each in signups.open_invitations()
        ],
        "online_count": len(online),
        "online": Player.objects.filter(pk__in=online).order_by(alphabets.in_order("name"))[:NAMES_SHOWN],
        "password": password,
        "mail": TestMailForm(initial={"to": owner.email}),
        "has_push": owner.channels.filter(kind="push").exists(),
        "backups": [(each, each.path.stat().st_size) for each in daily_backups.with_safety_copies()],
        "has_private_postgres": settings.HAS_PRIVATE_POSTGRES,
        "folder": daily_backups.folder(),
        "restore_command": shlex.join([*settings.RESTORE_COMMAND, "backup.zip"]),
    }
    return render(request, "owner/page.html", context)


@deed
@owner_required
def make_invitation(request: HttpRequest) -> HttpResponse:
    invitation = signups.make_invitation()
    audit_log.write(require_player(request), Deed.MAKE_INVITATION, text=invitation.pk)
    return redirect(reverse("owner", fragment="invitations"))


@deed
@owner_required
def withdraw_invitation(request: HttpRequest) -> HttpResponse:
    number = buttons.number(request, "invitation")
    if signups.withdraw_invitation(number):
        audit_log.write(require_player(request), Deed.WITHDRAW_INVITATION, text=number)
    return redirect(reverse("owner", fragment="invitations"))


@deed
@owner_required
def test_mail(request: HttpRequest) -> HttpResponse:
    if not settings.CAN_SEND_MAIL:
        raise Refusal("not_found", _("This site sends no email. Ask the adult who runs it for help."))
    form = TestMailForm(request.POST)
    if form.is_valid():
        address = form.cleaned_data["to"]
        rate_limits.spend(rate_limits.MAILS_PER_RECIPIENT, address.casefold())
        outbox.add_mail(address, _("A test from your site"), _("It works!"), require_player(request))
        messages.info(request, _("The test is on its way. This page will say how it went."))
    else:
        messages.error(request, str(form.errors["to"][0]))
    return redirect("owner")


@commits_in_steps  # No transaction may stay open while a push service takes its time.
@deed
@owner_required
def test_push(request: HttpRequest) -> HttpResponse:
    for channel in require_player(request).channels.filter(kind="push").order_by("-pk")[:3]:
        try:
            with suppress(Undelivered):  # The page shows how it went.
                outbox.deliver(channel, Message(_("A test from your site"), _("It works!"), "/owner/"))
        except Unreachable:
            messages.error(request, _("One of your devices no longer takes notices."))
    return redirect("owner")


def _download(request: HttpRequest, owner: Player, name: str) -> HttpResponseBase:
    """With no name, a new one is made."""
    path = (
        next((each.path for each in daily_backups.with_safety_copies() if each.path.name == name), None)
        if name
        else daily_backups.make_now()
    )
    if path is None:
        messages.error(request, _("That backup is not here.") if name else _("The backup failed."))
        return redirect("owner")
    audit_log.write(owner, Deed.DOWNLOAD_BACKUP, text=path.name)
    headers = {
        "Content-Disposition": str(content_disposition_header(True, f"swapsite-{path.name}")),
        "Content-Length": str(path.stat().st_size),
    }
    return StreamingHttpResponse(_chunks(path), content_type="application/zip", headers=headers)


async def _chunks(path: Path) -> AsyncIterator[bytes]:
    """Under ASGI, Django's FileResponse would read the whole file into memory."""
    with path.open("rb") as file:
        while chunk := await in_thread(file.read, 1 << 18):
            yield chunk
