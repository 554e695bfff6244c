"""Tells players of async matches that it is their turn, through an outbox table."""
