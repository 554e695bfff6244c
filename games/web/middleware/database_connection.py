from django.db import connection
from django.http import HttpRequest, HttpResponseBase
from django.utils.deprecation import MiddlewareMixin


class ReleaseConnection(MiddlewareMixin):
    """Django would keep the database connection until the answer had been read, however slow the reader."""

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        if not connection.in_atomic_block:  # Django's TestCase wraps each request in a transaction.
            connection.close()
        return response
