class OperatorError(Exception):
    """Why a command cannot go on, in one line for the operator."""


class DamagedDatabase(OperatorError):
    """The database cannot be started or read, which `restore --overwrite` can mend."""


def is_corruption(error: BaseException) -> bool:
    """Postgres's internal errors, and a missing or unreadable file. Django's errors wrap psycopg's."""
    return any(
        str(getattr(each, "sqlstate", "")).startswith(("XX", "58")) for each in (error, error.__cause__)
    )
