"""What a request passes on its way from the server to Django."""
