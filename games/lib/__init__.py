"""Small parts that every app uses."""
