"""Loads tables from Postgres, and saves them."""
