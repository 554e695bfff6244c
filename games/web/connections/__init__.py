"""Who is behind a socket or a waiting long poll, which Django's middleware does not see."""
