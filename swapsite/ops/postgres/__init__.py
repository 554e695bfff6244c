"""The private Postgres that a site runs when it is given no `DATABASE_URL`."""
