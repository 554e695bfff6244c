"""What is done to every request or answer. `MIDDLEWARE` in the settings gives the order."""
