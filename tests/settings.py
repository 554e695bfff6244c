"""The site's settings for tests and type checks. `conftest` points them at a throwaway Postgres."""

import os

os.environ["SWAPSITE_SECRET_KEY"] = "only for tests"
os.environ["DATABASE_URL"] = "postgres:///none"

from swapsite.settings import *  # noqa: F403

STORAGES = {"staticfiles": {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}}
STATIC_ROOT, SERVESTATIC_USE_FINDERS = None, True
