"""Who may make an account."""

from datetime import timedelta

from django.core import signing
from django.http import HttpRequest
from django.urls import reverse

from games.accounts import rate_limits
from games.accounts.models import SiteSettings
from games.lib import network, site_address

INVITATION_LASTS = timedelta(days=7)
_SALT = "signup-invitation"


def invitation_path() -> str:
    return reverse("account_signup", query={"invitation": signing.dumps(0, salt=_SALT)})


def are_open_to(request: HttpRequest) -> bool:
    site_settings = SiteSettings.current()
    is_shut_out = site_settings.outsiders_need_invitation and _is_from_the_internet(request)
    return (site_settings.signups_open and not is_shut_out) or _is_invited(request)


def _is_invited(request: HttpRequest) -> bool:
    try:
        signing.loads(request.GET.get("invitation", ""), salt=_SALT, max_age=INVITATION_LASTS)
    except signing.BadSignature:
        return False
    return True


def _is_from_the_internet(request: HttpRequest) -> bool:
    """A tunnel can hide its visitor's address, but they still come by the public name."""
    is_by_a_proxy = request.is_secure() or "X-Forwarded-For" in request.headers
    is_by_the_public_name = is_by_a_proxy and site_address.is_public(request.get_host())
    return is_by_the_public_name or not network.is_on_a_home_network(rate_limits.address(request))
