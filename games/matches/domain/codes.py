"""A match's id, for links, and its code, for reading out loud."""

import base64
import hashlib
import re
import secrets
import string
import unicodedata

from games.lib import readable_codes

ID_PATTERN = "[a-z0-9]{12}"
CODE_LENGTH = 6


def new_id(idempotency_key: str | None = None) -> str:
    """A request that is repeated gets the same id, and so makes no second match."""
    if idempotency_key:
        return base64.b32encode(hashlib.sha256(idempotency_key.encode()).digest()).decode().lower()[:12]
    return "".join(secrets.choice(string.ascii_lowercase + string.digits) for _ in range(12))


def is_an_id(text: str) -> bool:
    return re.fullmatch(ID_PATTERN, text) is not None


def new_code() -> str:
    return readable_codes.draw(CODE_LENGTH)


def read_code(typed: str) -> str:
    """The code in what someone typed: any letter case, spaces, dashes, or the whole invite link."""
    typed = unicodedata.normalize("NFKC", typed)
    if link := re.search(r"/join/([^/?#\s]+)", typed, re.IGNORECASE):
        typed = link[1]
    return readable_codes.read(typed)
