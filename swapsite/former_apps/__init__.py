"""The migrations of apps that are gone. Stored databases and backups name them, so they stay installed."""
