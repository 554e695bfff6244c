"""Running a site: its data directory, private Postgres, migrations and backups."""
