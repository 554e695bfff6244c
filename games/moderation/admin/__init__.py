"""The admin, built round a moderator's work. Staff may see and moderate; only administrators may edit."""

from games.moderation.admin import matches, players, reports, site_settings  # noqa: F401 - each registers
