from contextlib import suppress

from django.http import HttpRequest, HttpResponseBase
from django.http.request import split_domain_port

from games.lib import client_address, site_address
from games.lib.database import OUTAGE_ERRORS
from games.owner import addresses
from games.web.middleware import GetResponse


def note_first_arrival(get_response: GetResponse) -> GetResponse:
    """The owner's page shows a tick once another device has really reached the site."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        is_awaited = site_address.is_open_to_wifi() and not site_address.chosen.has_arrived
        if is_awaited and client_address.is_another_device_at_home(request):
            with suppress(*OUTAGE_ERRORS):  # The page itself will say that the database is away.
                addresses.note_first_arrival(split_domain_port(request.get_host())[0])
        return get_response(request)

    return middleware
