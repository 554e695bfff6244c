"""Words that may not be in a name. Most count only as whole words, so that Cassie and Scunthorpe pass."""

import re

_LISTED = """
    anus arse ass bastard bitch bollocks boob boobs butthead cock crap cum cunt dumb dumbass fag fatso
    hitler idiot kkk loser moron nazi penis piss porn prick pussy rape rapist retard sex sexy shit slut stupid
    tits twat ugly vagina wanker whore
    անասուն ապուշ բոզ գյոթ դեբիլ հիմար սրիկա տխմար քաք
    блядь дебил дурак идиот сука хуй
"""  # noqa: RUF001
_WHOLE_WORDS = frozenset(_LISTED.split())
# No ordinary name holds these in one word.
_INSIDE_A_WORD = ("adolfhitler", "asshole", "bullshit", "dickhead", "faggot", "fuck", "nigger", "shithead")
_DIGITS_FOR_LETTERS = str.maketrans("013457", "oieast")
_WORD = re.compile(r"[^\W\d_]+(?:'(?!s\b)[^\W\d_]+)*")  # Ass'ad is one word.


def is_in(name: str) -> bool:
    humps = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)  # As in BigLoser.
    for spelling in (name, humps, re.sub(r"\w+", _with_letters_for_digits, name)):
        words = _WORD.findall(spelling.casefold())
        if all(len(word) == 1 for word in words):  # Spelt out, with gaps.
            words = ["".join(words)]
        if any(word in _WHOLE_WORDS or any(part in word for part in _INSIDE_A_WORD) for word in words):
            return True
    return False


def _with_letters_for_digits(word: re.Match[str]) -> str:
    """A plain number is only a number."""
    return word[0] if word[0].isdecimal() else word[0].translate(_DIGITS_FOR_LETTERS)
