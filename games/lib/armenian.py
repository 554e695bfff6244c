"""Armenian joins its article to an Armenian name, in the form that suits the name's last sound.

The translations have a hyphen before it, which is right for a name in another alphabet.
`js/i18n.js` does the same for the sentences of scripts.
"""

import re

_END_OF_A_NAME = "(?:</bdi>|\u2069)"


def join_articles(sentence: str) -> str:
    return _join(sentence, f"{_END_OF_A_NAME}?")


def join_articles_to_marked_names(page: str) -> str:
    """A whole page holds what people have typed too, which must stay as it is."""
    return _join(page, _END_OF_A_NAME)


def _join(text: str, end: str) -> str:
    after_vowels = re.sub(f"((?:ու|[աեէիոօ]){end})-ը", r"\1ն", text)
    return re.sub(f"([\u0561-\u0587]{end})-ը", r"\1ը", after_vowels)
