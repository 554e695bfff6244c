"""What one cell of a list is: a heading, a title or a name.

The words are in English, Armenian, Russian and Spanish, with a few in French and German.
"""

import re
import unicodedata
from functools import lru_cache
from typing import Literal

Heading = Literal["first", "last", "preferred", "name", "first_last", "last_first"]


def _any_of(words: str) -> re.Pattern[str]:
    """Each is a pattern for a whole word, or for several with _ between them."""
    return re.compile(rf"\b({'|'.join(words.split()).replace('_', ' ?')})\b")


_NAME = _any_of(r"names? անուն(ը|ներ|ները)? имя имена nombres? noms?")
_FIRST = _any_of(
    r"(first|1st|given|fore|christian|f)_names? vorname pr[eé]noms? nombre_de_pila primer_nombre"
)
_LAST = _any_of(
    r"(last|family|sur|l)_names? ազգանուն\w* фамили[яи] apellidos? (nach|familien)name nom_de_famille"
)
_PREFERRED = _any_of(
    r"(preferred|chosen|nick|usual)_(first|fore)?_names? known_as goes_by rufname"
    r" (նախընտրելի|փաղաքշական)_անուն\w* предпочитаемое_имя nombre_preferido apodo"
)
_WHOLE_NAME = _any_of(r"(full|whole|complete)_names? nombre_completo")
_INITIALS_LAST_FIRST = _any_of(r"ф_и_о ф_и ա_ա_հ")
_PUPIL = _any_of(
    r"(student|pupil|learner|participant|player)s? child(ren)? աշակերտ(ը|ներ|ները)? սովորող(ը|ներ|ները)?"
    r" երեխա(ն|ներ|ները)? ученик[иа]? учащи[ей]ся обучающи[ей]ся реб[её]нок alumn[oa]s?( a)?"
    r" estudiantes? [ée]l[eè]ves? schüler(in)?"
)
# A name, but not the child's own.
_SOMETHING_ELSE = _any_of(
    r"(parent|guardian|carer|contact|teacher|tutor|sibling)s? mother father mum mom dad emergency doctor"
    r" user login account file (school|class|course|section|group|team|house|street|homeroom)_names?"
    r" ծնող\w* մոր հոր ուսուց\w* դասղեկ\w* դպրոցի դասարանի родител\w* матери отца учител\w* пользователя"
    r" padres? madre tutora? profesora? docente usuario centro"
)
_MIDDLE = _any_of(r"middle_names? segundo_(nombre|apellido)")
_TITLE = _any_of(
    r"class(es)? grade year room list roster register school term report group form period section"
    r" attendance gradebook teacher students pupils children boys girls kindergarten"
    r" (mrs?|ms|miss) դասարան\w* ցուցակ\w* դպրոց\w* մատյան\w* ուսուց\w* դասղեկ\w* տղաներ աղջիկներ"
    r" класс\w* список школ\w* журнал учитель мальчики девочки clase curso lista listado grupo colegio"
    r" escuela profesora? klasse\w* classe liste"
)
_NAME_THAT_ENDS_LIKE_A_TITLE = re.compile(
    r"(?!class|form|school|my)[^\W\d]+ (form|room|grade|list|year|boys|term)"
)
_SUMMARY = re.compile(
    r"((grand|sub) ?)?totals?\b|(class )?average\b|page \d"
    r"|(points|marks) possible|(possible|max\w*|total) (points|marks|score)|out of\b|due date"
    r"|test student$|student test$|(printed|exported|generated|signature)\b|n a$"
    r"|ընդամենը|միջին\b|итого|всего|средн\w+ балл"
)
_BULLET = re.compile(r"^(\d+ ?[.):-]|\d+\s|[-*•·▪◦☐])\s*")
_NOT_IN_A_NAME = re.compile(r"[@/\\:;=_<>{}%$#|?!]|^\W*\d")


@lru_cache(4096)  # Guessing asks about the same cells many times.
def heading(cell: str) -> Heading | None:
    """What a column under these words holds. "name" may be whole names, or first names alone."""
    words = _words(cell)
    if _SOMETHING_ELSE.search(words):
        return None
    if _PREFERRED.search(words):
        return "preferred"
    if _INITIALS_LAST_FIRST.search(words):
        return "last_first"
    if both := re.search(r"\b(last|first)( names?)?( and)?( middle)? (last|first|surname)\b", words):
        return "last_first" if both[1] == "last" else "first_last"
    last = _LAST.search(words)
    rest = _MIDDLE.sub("", _LAST.sub(lambda found: " " * len(found[0]), words))
    first = _FIRST.search(rest) or _NAME.search(rest)
    if first and last:
        return "last_first" if last.start() < first.start() else "first_last"
    if last or words == "last":
        return None if _MIDDLE.search(words) else "last"
    if _FIRST.search(rest) or words == "first":
        return "first"
    return "name" if first or _WHOLE_NAME.search(words) or _PUPIL.fullmatch(words) else None


def is_about_the_list(cell: str) -> bool:
    """A heading, a title or a row of totals."""
    words = _words(cell)
    is_a_title = _TITLE.search(words) and not _NAME_THAT_ENDS_LIKE_A_TITLE.fullmatch(words)
    return bool(cell.endswith(":") or heading(cell) or is_a_title or is_summary(cell))


def is_summary(cell: str) -> bool:
    """A row that a register or a gradebook adds to the children's."""
    return bool(_SUMMARY.match(_words(cell)))


def is_a_statistic(cell: str) -> bool:
    """Beside a first name, these are surnames."""
    return _words(cell) in ("mean", "median", "count", "sum", "promedio", "media")


def has_a_bullet(cell: str) -> bool:
    return bool(_BULLET.match(cell))


def without_extras(cell: str) -> str:
    """Without a number or a bullet before it, and a remark, an address or a star after it."""
    return re.sub(r"\s*\([^()]*\)|\s*<[^<>]*@[^<>]*>| - .*|[\s*,;]+$", "", _BULLET.sub("", cell))


def could_be_a_name(cell: str) -> bool:
    text = without_extras(cell.strip())
    letters = sum(unicodedata.category(each)[0] in "LM" for each in text)
    is_long_enough = letters > 1 or (letters == 1 and unicodedata.east_asian_width(text[0]) == "W")
    is_a_code = re.fullmatch(r"\S*\d\S*", text) and letters < len(text) / 2 + 1
    return is_long_enough and text.count(" ") < 7 and not is_a_code and not _NOT_IN_A_NAME.search(text)


@lru_cache(4096)
def name_in(cell: str) -> str | None:
    return without_extras(cell) if could_be_a_name(cell) and not is_about_the_list(cell) else None


def _words(cell: str) -> str:
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[a-z]{2})(?=[A-Z][a-z])", " ", cell).casefold()))
