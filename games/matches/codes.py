"""A match's id, for links, and its code, for reading out loud."""

import re
import secrets
import string
import unicodedata

ID_PATTERN = "[a-z0-9]{12}"
CODE_LENGTH = 6
# No look-alikes (0 O D Q, 1 I L, 2 Z, 5 S, 8 B), and no vowels, so that a code spells nothing.
CODE_ALPHABET = "34679CFGHJKMNPRTVWX"


def new_id() -> str:
    return "".join(secrets.choice(string.ascii_lowercase + string.digits) for _ in range(12))


def new_code() -> str:
    return "".join(secrets.choice(CODE_ALPHABET) for _ in range(CODE_LENGTH))


def read_code(typed: str) -> str:
    """The code in what someone typed: any letter case, spaces, dashes, or the whole invite link."""
    typed = unicodedata.normalize("NFKC", typed)
    if link := re.search(r"/join/([^/?#\s]+)", typed, re.IGNORECASE):
        typed = link[1]
    return re.sub(r"[\W_]", "", typed).upper()
