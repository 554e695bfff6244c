"""The admin, built round a moderator's work. Staff may see and moderate; only administrators may edit."""

from games.moderation.admin import matches, players, queue, running  # noqa: F401 - each registers its pages
