"""Families and classes: adults, and the children whose accounts they manage."""
