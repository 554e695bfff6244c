"""How a player's name is stored, and when two names are the same."""

import hashlib
import re
import unicodedata
from collections.abc import Iterable
from functools import cache

from django.core.exceptions import ValidationError

from games.accounts import name_rules

MAX_LENGTH = 100  # In code points, so it has room for the marks on the longest name that is allowed.
_LONGEST_READ = 1000  # Normalising a long run of marks takes seconds, and what is cut is still too long.

# What keyboards type in place of the plain apostrophe and hyphen. Changing this would change stored keys.
_PLAIN = str.maketrans("\u2018\u2019\u02bc\u2010\u2011\u2013", "'''---")
# NFKC would take these letters apart: Armenian "yev", Thai and Lao "am", and the ordinals, as in Mª.
_AROUND_WHOLE_LETTERS = re.compile("[^\u0587\u0e33\u0eb3\u00aa\u00ba]+")
_ACCENT_AS_APOSTROPHE = re.compile(" \u0301|[`\u055a]")
_ASCII_LOOKS = str.maketrans({"I": "l", "1": "l", "0": "O", "m": "rn"})
_STAFF_WORDS = (
    "admin",
    "administrator",
    "moderator",
    "staff",
    "swapsite",
    "ադմին",
    "մոդերատոր",
    "админ",
    "администратор",
    "модератор",
    "administrador",
    "administradora",
    "moderador",
    "moderadora",
)
# What capitals or keyboards lose or change, and so lower case cannot bring back.
_LOST_IN_CAPITALS = (
    (re.compile("\u0565\u0582"), "\u0565\u057e"),  # Armenian "yev" has two spellings in capitals.
    (re.compile("\u0131|i\u0307"), "i"),  # Turkish has an I with a dot, and one without.
    (re.compile("(?<=[\u03b1-\u03c9])[\u0300-\u0344]+"), ""),  # Greek capitals have no accents.
    (re.compile("(?<=\u0435)\u0308"), ""),  # Russian "yo" is often typed without its dots.
    (re.compile("\u02bb"), "'"),  # Few keyboards have the Hawaiian okina.
)


class NameSet:
    """Names that are in use, by their `likenesses`."""

    def __init__(self, names: Iterable[str]) -> None:
        self._keys: set[str] = set()
        self._skeletons: set[str] = set()
        for name in names:
            self.add(name)

    def add(self, name: str) -> None:
        self._keys.add(caseless_key(name))
        self._skeletons.add(skeleton(name))

    def has(self, name: str) -> bool:
        return caseless_key(name) in self._keys

    def has_one_like(self, name: str) -> bool:
        return self.has(name) or skeleton(name) in self._skeletons


def tidy(typed: str) -> str:
    typed = typed[:_LONGEST_READ]
    normal = _AROUND_WHOLE_LETTERS.sub(lambda part: unicodedata.normalize("NFKC", part[0]), typed)
    return " ".join(_ACCENT_AS_APOSTROPHE.sub("'", normal).translate(_PLAIN).split())


def key(name: str) -> str:
    """Unique to one player, and never changed. Folded here, since Postgres may not fold Armenian."""
    plain = " ".join(unicodedata.normalize("NFKC", name[:_LONGEST_READ]).translate(_PLAIN).split())
    return unicodedata.normalize("NFKC", plain.casefold())


def caseless_key(name: str) -> str:
    """Equal however a name is cased, in any language. Players from before this rule can share one."""
    folded = unicodedata.normalize("NFD", name_rules.JOINERS.sub("", key(tidy(name))))
    for pattern, plain in _LOST_IN_CAPITALS:
        folded = pattern.sub(plain, folded)
    return unicodedata.normalize("NFC", folded)


def plain_key(name: str) -> str:
    """Without accents too, for comparing in memory. A query uses the look-up `__plain`."""
    return re.sub("[\u0300-\u036f]", "", unicodedata.normalize("NFD", caseless_key(name)))


def as_query(typed: str) -> str:
    """Without what Postgres cannot be sent."""
    return tidy(re.sub("[\0\ud800-\udfff]", "", typed))


def digest(name: str) -> str:
    """Recognises a name that may not be kept."""
    return hashlib.sha256(key(name).encode(errors="surrogatepass")).hexdigest()


def skeleton(name: str) -> str:
    """Equal for names that look the same. Case is kept: Ian and Lan do not look alike."""
    visible = name_rules.JOINERS.sub("", unicodedata.normalize("NFKC", tidy(name)))
    letters = (each for each in visible if each not in name_rules.PUNCTUATION)
    return "".join(map(_ascii_twin, letters)).translate(_ASCII_LOOKS)


def likenesses(name: str) -> tuple[str, str]:
    """A new name may share neither with another."""
    return caseless_key(name), skeleton(name)


def numbered(name: str, number: int) -> str:
    """A long name loses whole words where it can, since the stump of one may spell something unkind."""
    name, room = tidy(name), name_rules.MOST_LETTERS - 6
    if len(name) > room:
        name = name[: room + 1].rpartition(" ")[0] or name[:room]
    return f"{name} {number}"


def validate(name: str) -> None:
    if reason := name_rules.problem_with_player_name(tidy(name)):
        raise ValidationError(reason, code="invalid")


def validate_chosen(name: str) -> None:
    """For a name that anyone but the site's owner gives."""
    validate(name)
    if claims_to_be_staff(name):
        raise ValidationError(name_rules.MISTAKEN_FOR_STAFF, code="invalid")


def validate_group_name(name: str) -> None:
    if reason := name_rules.problem_with_group_name(tidy(name)):
        raise ValidationError(reason, code="invalid")


def claims_to_be_staff(name: str) -> bool:
    disguises = {skeleton(spelling).casefold() for word in _STAFF_WORDS for spelling in (word, word.upper())}
    return any(
        skeleton(word).casefold() in disguises
        for word in (name, *name.split(), *re.split(r"[\s\d'.-]+", name))
    )


@cache
def _ascii_twin(character: str) -> str:
    if character.isascii():
        return character
    from confusable_homoglyphs.confusables import confusables_data

    twins = (twin["c"] for twin in confusables_data.get(character, ()))
    return next((twin for twin in twins if twin.isascii() and twin.isalnum()), character)
