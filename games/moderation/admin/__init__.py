"""The admin, built round a moderator's work. Staff may see and moderate; only administrators may edit."""

# Each registers its pages.
from games.moderation.admin import matches, players, reports, site_settings, tournaments  # noqa: F401
