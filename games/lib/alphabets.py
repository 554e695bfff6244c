"""Sorts and searches text as its readers expect, whatever locale the database was made with.

The private cluster's locale is C, in which Postgres knows only ASCII. So each query names an ICU collation.
"""

from collections.abc import Callable, Iterable
from typing import Any, TypeVar

from django.conf import settings
from django.db import models
from django.db.models.functions import Collate
from django.utils import translation

from games.lib import database

Item = TypeVar("Item")


@models.CharField.register_lookup
@models.TextField.register_lookup
class Plain(models.Transform):
    """Without case or accents, on both sides of a comparison: `name__plain__contains="lucia"`.

    Players have an index on this, so a change needs a migration that builds the index again.
    """

    lookup_name, bilateral = "plain", True
    # Marks and joiners go. A stroke is no mark, and Armenian "yev" has two spellings in capitals.
    template = (
        "(replace(translate(regexp_replace("
        'normalize(upper(normalize(%(expressions)s, NFKC) COLLATE "und-x-icu"), NFD), '
        r"""'[\u0300-\u036f\u200c\u200d]', '', 'g'), 'ØŁĐ‘’ʻʼ', 'OLD'''''''''), 'ԵՒ', 'ԵՎ') COLLATE "C")"""  # noqa: RUF001
    )


def in_order(text: Any) -> Collate:
    """For `order_by`: a field or an expression, in the order of the reader's language."""
    return Collate(text, _collation())


def sorted_by(items: Iterable[Item], text: Callable[[Item], str]) -> list[Item]:
    """As `in_order`, for what is in memory already. It asks Postgres, so that the two always agree."""
    unsorted = list(items)
    statement = f"""
        SELECT number FROM unnest(%(texts)s::text[]) WITH ORDINALITY AS item (text, number)
        ORDER BY text COLLATE "{_collation()}", number
    """
    rows = database.query(statement, {"texts": [text(each) for each in unsorted]})
    return [unsorted[number - 1] for (number,) in rows]


def missing_collations() -> list[str]:
    """A Postgres that was built without ICU has none of them."""
    needed = ["und-x-icu", *(_collation(code) for code, _name in settings.LANGUAGES)]
    statement = (
        "SELECT name FROM unnest(%(needed)s::text[]) AS name WHERE to_regcollation(quote_ident(name)) IS NULL"
    )
    return [name for (name,) in database.query(statement, {"needed": needed})]


def _collation(language: str = "") -> str:
    language = language or translation.get_language() or settings.LANGUAGE_CODE
    return f"{language.partition('-')[0]}-x-icu"
