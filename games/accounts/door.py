"""The door of a family's or a school's site: to a stranger from the internet, it shows nobody."""

from django.http import HttpRequest
from django.utils.translation import gettext as _

from games.accounts import viewers
from games.accounts.models import Player, SiteSettings
from games.lib import client_address
from games.lib.refusals import Refusal


def is_outside(request: HttpRequest) -> bool:
    """Whether this site has a door, and the request comes from beyond it. Until set-up, every site has."""
    if "is_outside" not in vars(request):
        vars(request)["is_outside"] = client_address.is_from_the_internet(request) and (
            SiteSettings.current().outsiders_need_invitation
            or not Player.objects.filter(is_superuser=True).exists()
        )
    return bool(vars(request)["is_outside"])


def is_shut(request: HttpRequest) -> bool:
    """It opens to a login, and to a request that has been `let_through`. A visitor must be let in first."""
    viewer = viewers.current(request)
    is_inside = viewer is not None and not viewer.waits_to_be_let_in
    return not (is_inside or hasattr(request, "is_let_through")) and is_outside(request)


def let_through(request: HttpRequest) -> None:
    """For a view that has found a good link or code in the request, which someone inside gave out."""
    request.is_let_through = True  # type: ignore[attr-defined]


def site_settings_for(request: HttpRequest) -> SiteSettings:
    """The site's name and its announcement may name a family or a school."""
    return SiteSettings(signups_open=False, guests_open=False) if is_shut(request) else SiteSettings.current()


def require_open(request: HttpRequest) -> None:
    if is_shut(request):
        raise Refusal(
            "forbidden", _("This site is private. Log in, or use a link or a code that you were given.")
        )
