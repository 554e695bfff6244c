"""What one cell of a list is: a heading, a title or a name.

The words are in English, Armenian, Russian and Spanish, with a few in French and German.
"""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from functools import lru_cache
from typing import Literal

Heading = Literal[
    "first", "last", "preferred", "name", "children", "first_last", "last_first", "with_patronymic"
]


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
_WHOLE_NAME = _any_of(r"(full|whole|complete)_names? nombre_completo ա_ա_հ")
_WITH_PATRONYMIC = _any_of(r"ф_и_о ф_и фамилия_имя_отчество ազգանուն_անուն_հայրանուն")
_CHILDREN = _any_of(r"boys girls տղաներ աղջիկներ мальчики девочки niñ[oa]s chic[oa]s")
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
_ROLE_OR_STATUS = _any_of(r"role type status rol tipo estado роль статус դեր\w* կարգավիճակ\w*")
_NO_PUPIL = _any_of(
    r"teacher parent guardian relative aide assistant staff admin\w* proctor observer tobedeleted deleted"
    r" inactive withdrawn left leaver dropped transferred graduated archived profesora? docente padre madre"
    r" instructor ta principal head_teacher (not|un)_enrolled exited off_roll"
    r" baja inactiv[oa] учитель родитель выбыла? отчислена? ուսուցիչ ծնող հեռացած"
)
_BULLET = re.compile(r"^(\d+ ?[.):-]|\d+\s|[-*•·▪◦☐])\s*")
_NOT_IN_A_NAME = re.compile(r"[@/\\:;=_<>{}%$#|?!]|^\W*\d")


@lru_cache(4096)  # Finding the layout asks about the same cells many times.
def heading(cell: str) -> Heading | None:
    """What a column under these words holds. "name" may be whole names, or first names alone."""
    words = _words(cell)
    if _SOMETHING_ELSE.search(words):
        return None
    if _PREFERRED.search(words):
        return "preferred"
    if _WITH_PATRONYMIC.search(words):
        return "with_patronymic"
    if _CHILDREN.fullmatch(words):
        return "children"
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
    return bool(cell.endswith(":") or heading(cell) or is_a_title or _SUMMARY.match(words))


def is_a_label(row: Sequence[str], given: str, surname: str) -> bool:
    """A row that a register adds to the children's. Beside a surname, Mean and Sum are names."""
    is_a_statistic = _words(given) in ("mean", "median", "count", "sum", "promedio", "media")
    is_a_total = any(_SUMMARY.match(_words(each)) for each in (next(filter(None, row)), f"{given} {surname}"))
    return is_a_total or is_about_the_list(without_extras(given)) or (is_a_statistic and not name_in(surname))


def is_about_someone_else(title: str) -> bool:
    return _SOMETHING_ELSE.search(_words(title)) is not None


def is_a_role(title: str) -> bool:
    about = _words(title)
    return _ROLE_OR_STATUS.search(about) is not None and not is_about_someone_else(about.replace("user", ""))


def says_no_pupil(headed_cells: Iterable[tuple[str, str]]) -> str | None:
    """The words that say so. Under a heading such as "Contact", "parent" is about someone else."""
    for title, cell in headed_cells:
        about, words = _words(title), _words(cell)
        is_off = re.search(r"\b(enabled|active|enrolled)\b", about) and words in ("false", "no", "n", "0")
        if is_off or (
            _NO_PUPIL.search(words) if is_a_role(title) else not title and _NO_PUPIL.fullmatch(words)
        ):
            return f"{title}: {cell}".removeprefix(": ")
    return None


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
