"""Random codes for people to read out loud and type."""

import re
import secrets

# No look-alikes (0 O D Q, 1 I L, 2 Z, 5 S, 8 B), and no vowels, so that a code spells nothing.
_ALPHABET = "34679CFGHJKMNPRTVWX"


def draw(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def read(typed: str) -> str:
    """Whatever its letter case, spaces and dashes."""
    return re.sub(r"[\W_]", "", typed).upper()
