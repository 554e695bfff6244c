from django.contrib.auth.hashers import Argon2PasswordHasher


class ClassroomArgon2(Argon2PasswordHasher):
    """OWASP's parameters. At Django's 100 MB a hash, a class logging in would fill a small server."""

    memory_cost = 19 * 1024
    time_cost = 2
    parallelism = 1
