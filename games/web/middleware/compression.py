"""Django's own GZipMiddleware packs each piece of a download apart, and browsers keep only the first."""

import re

from django_http_compression.middleware import HttpCompressionMiddleware


class Compression(HttpCompressionMiddleware):
    content_type_re = re.compile(r"text/|application/(json|manifest\+json|x-ndjson)")
