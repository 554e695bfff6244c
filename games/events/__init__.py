"""What lessons and tournaments share: many tables under one organiser."""
