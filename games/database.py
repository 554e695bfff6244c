from typing import Any

from django.conf import settings

SETTING_FOR = {"dbname": "NAME", "user": "USER", "password": "PASSWORD", "host": "HOST", "port": "PORT"}


def connection_parameters() -> dict[str, Any]:
    """Django's database, for the connections that psycopg makes without it."""
    database: dict[str, Any] = settings.DATABASES["default"]
    options = {name: value for name, value in database["OPTIONS"].items() if name != "pool"}
    return {name: database[key] for name, key in SETTING_FOR.items() if database[key]} | options
