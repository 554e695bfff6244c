from django.db import DatabaseError, connection, transaction
from django.http import HttpRequest, HttpResponse

from games.lib.database import refusal_for

# A full disk still serves reads, and writes that fit in a page. This needs a new file of about 100 KiB.
_NEEDS_DISK = "SET LOCAL work_mem = '64kB'; SELECT count(*) FROM generate_series(1, 8000)"
_NEEDS_TO_WRITE = "DELETE FROM accounts_ratelimitcounter WHERE false"


def healthz(request: HttpRequest) -> HttpResponse:
    try:
        with transaction.atomic(), connection.cursor() as cursor:
            cursor.execute(_NEEDS_TO_WRITE)
            cursor.execute(_NEEDS_DISK)
    except DatabaseError as error:
        refusal_for(error)  # Logs the cause.
        return HttpResponse("The database is away, or cannot write.\n", status=503, content_type="text/plain")
    return HttpResponse("OK\n", content_type="text/plain")
