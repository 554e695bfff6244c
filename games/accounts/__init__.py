"""Players, guests, devices, tokens and names."""
