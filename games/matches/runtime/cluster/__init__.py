"""Several server processes on one database. Postgres holds what they share; Redis only speeds it up."""
