"""Televisions and projectors, which show a match or an event for whoever paired them."""
