from django.db import connection
from django.http import HttpRequest, HttpResponseBase

from games.web.middleware import GetResponse


def release_connection(get_response: GetResponse) -> GetResponse:
    """Django would keep the database connection until the answer had been read, however slow the reader."""

    def middleware(request: HttpRequest) -> HttpResponseBase:
        response = get_response(request)
        if not connection.in_atomic_block:  # Django's TestCase wraps each request in a transaction.
            connection.close()
        return response

    return middleware
