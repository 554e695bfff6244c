"""When to try again with a mail or push server that has failed."""

from datetime import datetime, timedelta

from django.utils import timezone

FIRST_RETRY = timedelta(seconds=2)  # Then twice as long each time: about nine hours in all.
MOST_FAILURES = 14


def next_try(failures: int) -> datetime | None:
    return timezone.now() + FIRST_RETRY * (1 << failures - 1) if failures <= MOST_FAILURES else None
