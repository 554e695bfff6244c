"""Rounds of many tables, with standings and a podium."""
