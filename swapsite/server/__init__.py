"""Runs the ASGI application on Daphne, with the limits that only the server can see."""
