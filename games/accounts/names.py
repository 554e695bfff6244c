"""What a player may be called, and when two names are the same."""

import hashlib
import re
import unicodedata
from functools import cache

import precis_i18n
from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.accounts import profanity

MIN_LENGTH, MAX_LENGTH = 2, 24
_PUNCTUATION = " -'"
# What phone keyboards type in place of the plain apostrophe and hyphen.
_PLAIN = str.maketrans("\u2018\u2019\u02bc\u2010\u2011\u2013", "'''---")
_ASCII_LOOKS = str.maketrans({"I": "l", "1": "l", "0": "O", "m": "rn"})
_ONE_SYSTEM = ({"HAN", "HIRAGANA", "KATAKANA"}, {"HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})
_STAFF_WORDS = ("admin", "administrator", "moderator", "staff", "swapsite", "ադմին", "մոդերատոր")


def tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).translate(_PLAIN).split())


def key(name: str) -> str:
    """Equal for names that count as the same. Folded here, since Postgres may not fold Armenian."""
    return unicodedata.normalize("NFKC", tidy(name).casefold())


def digest(name: str) -> str:
    """Recognises a name that may not be kept."""
    return hashlib.sha256(key(name).encode(errors="surrogatepass")).hexdigest()


def skeleton(name: str) -> str:
    """Equal for names that look the same. Case is kept: Ian and Lan do not look alike."""
    letters = (each for each in tidy(name) if each not in _PUNCTUATION and unicodedata.category(each) != "Cf")
    return "".join(map(_ascii_twin, letters)).translate(_ASCII_LOOKS)


def validate(name: str) -> None:
    if reason := _first_error(tidy(name)):
        raise ValidationError(reason, code="invalid")


def claims_to_be_staff(name: str) -> bool:
    disguises = {skeleton(spelling).casefold() for word in _STAFF_WORDS for spelling in (word, word.upper())}
    return any(
        skeleton(word).casefold() in disguises
        for word in (name, *name.split(), *re.split(r"[\s\d'-]+", name))
    )


def _first_error(name: str) -> str | None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        return _("A name has %(min)d to %(max)d characters.") % {"min": MIN_LENGTH, "max": MAX_LENGTH}
    if _has_invisible_characters(name):
        return _("That name has an invisible character in it. Type it again by hand.")
    kinds = [unicodedata.category(each) for each in name if each not in _PUNCTUATION]
    is_overloaded = "MMMM" in "".join(kind[0] for kind in kinds)
    if is_overloaded or not all(kind[0] in "LM" or kind in ("Nd", "Cf") for kind in kinds):
        return _("A name has only letters, digits, spaces, hyphens and apostrophes.")
    if not any(kind[0] == "L" for kind in kinds):
        return _("A name needs at least one letter.")
    if _mixes_alphabets(name):
        return _("Write the whole name in one alphabet.")
    if profanity.is_in(key(name), name):
        return _("That name has an unkind word in it. Choose a friendly one.")
    return None


def _has_invisible_characters(name: str) -> bool:
    """PRECIS knows them all, and still allows the joiners that Persian and Indic names need."""
    try:
        precis_i18n.get_profile("FreeFormClass").enforce(name)
    except UnicodeEncodeError:
        return True
    return False


def _mixes_alphabets(name: str) -> bool:
    from confusable_homoglyphs import categories  # Its tables take a moment to load.

    scripts = {categories.alias(each) for each in name} - {"COMMON", "INHERITED"}
    return len(scripts) > 1 and not any(scripts <= system for system in _ONE_SYSTEM)


@cache
def _ascii_twin(character: str) -> str:
    if character.isascii():
        return character
    from confusable_homoglyphs.confusables import confusables_data

    twins = (twin["c"] for twin in confusables_data.get(character, ()))
    return next((twin for twin in twins if twin.isascii() and twin.isalnum()), character)
