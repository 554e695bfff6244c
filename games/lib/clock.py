from datetime import UTC, datetime


def now() -> datetime:
    """For the path of a move, which asks often. Django's `timezone.now` reads a setting each time."""
    return datetime.now(UTC)
