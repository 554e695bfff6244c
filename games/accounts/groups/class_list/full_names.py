"""Finds the first name in a whole one, and as little of the surname as tells two children apart."""

import re
import unicodedata
from collections.abc import Sequence
from typing import Literal

Order = Literal["first_last", "last_first", "as_written"]

_SURNAME_ENDING = re.compile(r"(յան|եան|յանց|[оеё]ва?|ск(ий|ая)|енко|ович|yan|[oe]va?|sk[iya]|enko)$")
_HAS_PATRONYMICS = re.compile("[\u0400-\u058f]")  # Cyrillic and Armenian.
_SURNAME_LEADS = re.compile("[\u3400-\u9fff\uac00-\ud7a3]+")  # Han and Hangul.
_VIETNAMESE = ("Nguyễn", "Trần", "Lê", "Phạm", "Hoàng", "Huỳnh", "Vũ", "Võ", "Đặng", "Bùi", "Đỗ", "Hồ", "Ngô")
_SUFFIX = re.compile(r",? (Jr|Sr|II|III|IV)\.?(?=,|$)")


def guess_order(names: Sequence[str]) -> Order:
    whole = [name for name in names if _has_a_surname(name)]
    if len(whole) * 2 <= len(names):
        return "as_written"
    if sum("," in _SUFFIX.sub("", name) for name in whole) * 2 > len(whole):
        return "last_first"
    words = [name.split() for name in whole]
    return (
        "last_first"
        if are_surnames([each[0] for each in words], [each[-1] for each in words])
        else "first_last"
    )


def are_surnames(these: Sequence[str], those: Sequence[str]) -> bool:
    """Whether `these` look more like surnames than `those`, which come after them."""

    def clues(words: Sequence[str]) -> int:
        return sum(word.isupper() or bool(_SURNAME_ENDING.search(word)) for word in words)

    leading = sum(bool(_SURNAME_LEADS.fullmatch(word)) or word in _VIETNAMESE for word in these)
    return clues(these) + leading > clues(those) and (clues(these) + leading) * 2 >= len(these)


def split(name: str, order: Order, *, comma_follows_first: bool = False) -> tuple[str, str]:
    """The first name, and the surname. "Smith, Ann" is read so in any order, unless told otherwise."""
    name = _SUFFIX.sub("", name)
    if "," in name:
        before, after = (part.strip() for part in name.split(",")[:2])
        first, last = (before, after) if comma_follows_first else (after, before)
        return _without_middle_name(first), last
    words = name.split()
    if order == "last_first" and len(name) in (2, 3) and _SURNAME_LEADS.fullmatch(name):
        return name[1:], name[0]
    if order == "as_written" or not _has_a_surname(name):
        return name, ""
    is_two_and_two = len(words) == 4 and name.istitle() and words[0] not in _VIETNAMESE
    if is_two_and_two and not _HAS_PATRONYMICS.match(name):  # Juan Pablo Ruiz Gil
        given, family = (words[:2], words[2:]) if order == "first_last" else (words[2:], words[:2])
        return " ".join(given), " ".join(family)
    if order == "first_last":
        return words[0], words[-1]
    if not name.isupper() and words[0].isupper():  # DE LA TOUR Jean Pierre
        return " ".join(word for word in words if not word.isupper()), words[0]
    return words[1] if _HAS_PATRONYMICS.match(name) else words[-1], " ".join(words[:-1])


def abbreviations(surname: str) -> list[str]:
    """Shortest first: one, two and three letters after any "de" or "van", then each word's initial."""
    words = [word for word in surname.split() if not word.islower()] or surname.split()[-1:]
    each_word = " ".join(filter(None, (_first_letters(word, 1) for word in words)))
    return [*(_first_letters(words[0], length) for length in (1, 2, 3)), each_word]


def _first_letters(word: str, length: int) -> str:
    """Each with its marks, and never the whole word."""
    letters: list[str] = []
    for each in word:
        if each.isalpha():
            letters.append(each)
        elif letters and unicodedata.category(each)[0] == "M":
            letters[-1] += each
    return "".join(letters[: max(1, min(length, len(letters) - 1))])


def _has_a_surname(name: str) -> bool:
    """Not so "Maria G", "Pupil 4" or "Big bear"."""
    if "," in name:
        return True
    first, *others = name.split() or [""]
    last = others[-1].rstrip(".") if others else ""
    is_an_initial = len(last) == 1 and not _SURNAME_LEADS.match(last)
    is_a_nickname = last.islower() and not first.islower()
    return bool(last) and not (is_an_initial or is_a_nickname or last[0].isdigit())


def _without_middle_name(given: str) -> str:
    """Only an initial or a patronymic is surely not part of the first name."""
    if _HAS_PATRONYMICS.match(given):
        return given.split()[0]
    return re.sub(r"( \w\.?)+$", "", given)
