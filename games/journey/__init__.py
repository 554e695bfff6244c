"""A map of short matches against a cast of bots, with stars and prizes."""
