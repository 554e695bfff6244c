"""What a player or a group may be called. Each function takes a name that `names.tidy` has tidied."""

import re
import unicodedata

import precis_i18n
from django.utils.translation import gettext as _
from django.utils.translation import gettext_lazy

from games.accounts import profanity

FEWEST_LETTERS, MOST_LETTERS = 2, 40  # Accents, vowel signs and joiners are not counted.
MISTAKEN_FOR_STAFF = gettext_lazy("That name could be mistaken for the site's staff.")

# With the marks that stand inside or between names in Catalan, Chinese, Japanese, Hebrew, Armenian,
# Tibetan and Ethiopic.
PUNCTUATION = " -'.\u00b7\u2027\u30fb\u30a0\u05be\u05f3\u05f4\u058a\u0f0b\u1361"
# Invisible, but some scripts need them to give a letter its right shape.
JOINERS = re.compile("[\u200c\u200d\u180b-\u180f\ufe00-\ufe0f\U000e0100-\U000e01ef]")

_INDIC = "\u0900-\u109f\u1780-\u17ff"  # With Thai, Lao, Tibetan, Burmese and Khmer.
_VIRAMAS = "\u094d\u09cd\u0a4d\u0acd\u0b4d\u0bcd\u0c4d\u0ccd\u0d4d\u0dca"
_ARABIC = "\u0620-\u065f\u066e-\u06d5\u0750-\u077f"
_HAN = "\u3400-\u9fff\U00020000-\U0003ffff"
_NEEDED_JOINER = re.compile(
    f"(?<=[{_VIRAMAS}])[\u200c\u200d]|(?<=[{_INDIC}{_ARABIC}])[\u200c\u200d](?=[{_INDIC}{_ARABIC}])"
    f"|(?<=[\u1820-\u18aa])[\u180b-\u180f]|(?<=[{_HAN}])[\ufe00-\ufe0f\U000e0100-\U000e01ef]"
)
_EMOJI_JOINER = re.compile("(?<=[\u2190-\u2bff\U0001f000-\U0001faff])\ufe0f?\u200d?")
_WHOLE_NAME_IN_ONE = re.compile(f"[{_HAN}\uac00-\ud7a3]")
_WEB_ADDRESS = re.compile(r"\w{4}\.\w|\.[a-z]{2}|(?i:www\.|\.(com|net|org)\b)")
# Latin may stand beside the scripts of East Asia, since none of their letters looks like one of its own.
_ONE_SYSTEM = ({"LATIN", "HAN", "HIRAGANA", "KATAKANA"}, {"LATIN", "HAN", "HANGUL"}, {"HAN", "BOPOMOFO"})


def problem_with_player_name(name: str) -> str | None:
    visible = _NEEDED_JOINER.sub("", name)
    letters = sum(unicodedata.category(each)[0] != "M" for each in visible)
    is_too_short = len(visible) < FEWEST_LETTERS and not _WHOLE_NAME_IN_ONE.match(name)
    if is_too_short or letters > MOST_LETTERS or len(name) > 2 * MOST_LETTERS:
        return _("A name has %(min)d to %(max)d characters.") % {"min": FEWEST_LETTERS, "max": MOST_LETTERS}
    if _has_invisible_characters(visible):
        return _("That name has an invisible character in it. Type it again by hand.")
    kinds = [unicodedata.category(each) for each in visible if each not in PUNCTUATION]
    if _has_a_pile_of_marks(visible) or not all(kind[0] in "LM" or kind == "Nd" for kind in kinds):
        return _("A name has only letters, digits, spaces, hyphens, apostrophes and dots.")
    if not any(kind[0] == "L" for kind in kinds):
        return _("A name needs at least one letter.")
    if _WEB_ADDRESS.search(name):
        return _("That looks like a web address. Put a space after the dot.")
    if any(map(_mixes_alphabets, name.split())):
        return _("Write each word of the name in one alphabet.")
    return _unkindness_of(visible)


def problem_with_group_name(name: str) -> str | None:
    """Only the group's own members see it, so any symbol will do."""
    visible = _NEEDED_JOINER.sub("", _EMOJI_JOINER.sub("", name))
    if _has_invisible_characters(visible) or _has_a_pile_of_marks(visible):
        return _("That name has an invisible character in it. Type it again by hand.")
    if not any(map(str.isalnum, name)):
        return _("A name needs at least one letter.")
    return _unkindness_of(re.sub(r"\d", " ", visible))  # Room A55 spells nothing.


def _unkindness_of(name: str) -> str | None:
    return _("That name has an unkind word in it. Choose a friendly one.") if profanity.is_in(name) else None


def _has_invisible_characters(name: str) -> bool:
    """PRECIS knows them all. It is not shown the punctuation, on which its rules are stricter than ours."""
    try:
        precis_i18n.get_profile("FreeFormClass").enforce(re.sub(f"[{re.escape(PUNCTUATION)}]", " ", name))
    except UnicodeEncodeError:
        return True
    return bool(JOINERS.search(name))


def _has_a_pile_of_marks(name: str) -> bool:
    """A Burmese or Tibetan syllable can have six marks. Elsewhere, more than three only deface the page."""
    most = 6 if re.search(f"[{_INDIC}]", name) else 3
    return "M" * (most + 1) in "".join(unicodedata.category(each)[0] for each in name)


def _mixes_alphabets(word: str) -> bool:
    from confusable_homoglyphs import categories  # Its tables take a moment to load.

    scripts = {categories.alias(each) for each in word if each not in PUNCTUATION} - {"COMMON", "INHERITED"}
    return len(scripts) > 1 and not any(scripts <= system for system in _ONE_SYSTEM)
