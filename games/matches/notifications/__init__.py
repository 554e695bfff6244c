"""Tells players that it is their turn, or that a match has ended, through an outbox table."""
