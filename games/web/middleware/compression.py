"""Django's own GZipMiddleware packs each piece of a download apart, and browsers keep only the first."""

import re

from django.http import HttpRequest, HttpResponseBase
from django_http_compression.middleware import HttpCompressionMiddleware


class Compression(HttpCompressionMiddleware):
    content_type_re = re.compile(r"text/|application/(json|manifest\+json|x-ndjson)")

    def process_response(self, request: HttpRequest, response: HttpResponseBase) -> HttpResponseBase:
        """For `handlers.ProgramCalls`, which runs only this hook."""
        self.maybe_compress(request, response)
        return response
