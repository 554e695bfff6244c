"""What a player may be called, and when two names are the same."""

import unicodedata

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

MIN_LENGTH, MAX_LENGTH = 2, 24
_PUNCTUATION = " -'"
# What phone keyboards type in place of the plain apostrophe and hyphen.
_PLAIN = str.maketrans("\u2018\u2019\u02bc\u2010\u2011\u2013", "'''---")


def tidy(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed).translate(_PLAIN).split())


def key(name: str) -> str:
    """Equal for names that count as the same. Folded here, since Postgres may not fold Armenian."""
    return unicodedata.normalize("NFKC", tidy(name).casefold())


def validate(name: str) -> None:
    if not MIN_LENGTH <= len(name) <= MAX_LENGTH:
        message = _("A name has %(min)d to %(max)d characters.") % {"min": MIN_LENGTH, "max": MAX_LENGTH}
        raise ValidationError(message, code="invalid")
    kinds = [unicodedata.category(character) for character in name if character not in _PUNCTUATION]
    if not all(kind[0] in "LM" or kind == "Nd" for kind in kinds):
        raise ValidationError(
            _("A name has only letters, digits, spaces, hyphens and apostrophes."), code="invalid"
        )
    if not any(kind[0] == "L" for kind in kinds):
        raise ValidationError(_("A name needs at least one letter."), code="invalid")
