"""Random codes for people to read out loud and type."""

import re
import secrets
import unicodedata

# No look-alikes (0 O D Q, 1 I L, 2 Z, 5 S, 8 B), and no vowels, so that a code spells nothing.
_ALPHABET = "34679CFGHJKMNPRTVWX"
# A Russian or a Greek keyboard has letters that look just like these.
_LOOK_ALIKES = str.maketrans("СНКМРТХЗБЧ" + "ΗΚΜΝΡΤΧ", "CHKMPTX364" + "HKMNPTX")  # noqa: RUF001


def draw(length: int) -> str:
    return "".join(secrets.choice(_ALPHABET) for _ in range(length))


def read(typed: str) -> str:
    """Whatever its letter case, spaces and dashes, and the keyboard that it was typed on."""
    return re.sub(r"[\W_]", "", unicodedata.normalize("NFKC", typed)).upper().translate(_LOOK_ALIKES)
