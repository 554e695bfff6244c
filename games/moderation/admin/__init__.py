"""The admin, built round a moderator's work. Staff may see and moderate; only administrators may edit."""

from games.moderation.admin import (
    matches,  # noqa: F401 - each registers its pages
    players,  # noqa: F401 - each registers its pages
    reports,  # noqa: F401 - each registers its pages
    site_settings,  # noqa: F401 - each registers its pages
)
