"""Positions with open hands, which seat 0 can win in so many turns."""
