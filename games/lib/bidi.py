"""Keeps a right-to-left name from reordering the sentence around it."""

import unicodedata

START, END = "\u2068", "\u2069"  # Unicode's isolate, which is to plain text what <bdi> is to HTML.


def isolate(name: str) -> str:
    """For a sentence in a page. The `with_names` filter and `setText` turn these marks into <bdi>."""
    return f"{START}{name}{END}"


def isolate_if_needed(name: str) -> str:
    """For text that stays plain, such as a notice or an answer of the API."""
    is_right_to_left = any(unicodedata.bidirectional(each) in ("R", "AL") for each in name)
    return isolate(name) if is_right_to_left else name
