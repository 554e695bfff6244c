"""Letting in other devices: on the Wi-Fi, and from far away."""

from allauth.mfa.utils import is_mfa_enabled
from django.conf import settings
from django.contrib import messages
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _

from games.lib import site_address
from games.lib.refusals import Refusal
from games.owner import addresses
from games.owner.forms import TunnelForm
from games.web import buttons
from games.web.current_player import require_player
from games.web.decorators import deed, get_or_post, owner_required, password_required


@deed
@owner_required
def switch_wifi(request: HttpRequest) -> HttpResponse:
    if not site_address.has_wifi_switch():
        raise Refusal("illegal", _("The command that started the site decides who can reach it."))
    addresses.switch_wifi(
        require_player(request), is_open=buttons.choice(request, "wifi", ("on", "off")) == "on"
    )
    return redirect(reverse("owner", fragment="wifi"))


@get_or_post
@owner_required
@password_required
def far_away(request: HttpRequest) -> HttpResponse:
    """Its own form takes the tunnel's address."""
    if settings.PUBLIC_ORIGIN:
        return redirect("owner")
    owner = require_player(request)
    has_factor = is_mfa_enabled(owner)
    form = TunnelForm(request.POST or None, initial={"address": site_address.public()})
    if form.is_valid():
        if has_factor:
            addresses.open_tunnel(owner, form.cleaned_data["address"])
            return redirect("far-away")
        form.add_error(None, _("Set up your second factor first."))
    families = owner.memberships.filter(group__is_family=True, group__archived_at=None, role="manager")
    context = {
        "form": form,
        "has_factor": has_factor,
        "port": site_address.port(),
        "address": site_address.public(),
        "families": [each.group for each in families.select_related("group")],
    }
    return render(request, "owner/far_away.html", context)


@deed
@owner_required
def close_tunnel(request: HttpRequest) -> HttpResponse:
    addresses.close_tunnel(require_player(request))
    messages.info(request, _("The site no longer answers at that address."))
    return redirect(site_address.direct() + reverse("owner") if request.is_secure() else "owner")
