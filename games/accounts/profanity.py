"""Words that may not be in a name. Most count only as whole words, so that Cassie and Scunthorpe pass."""

import re

_LISTED = """
    anus arse ass bastard bitch bollocks boob boobs butthead cock crap cum cunt dumb dumbass fag fatso
    idiot kkk loser moron nazi penis piss porn prick pussy rape rapist retard sex sexy shit slut stupid
    tits twat ugly vagina wanker whore
    անասուն ապուշ բոզ գյոթ դեբիլ հիմար սրիկա տխմար քաք
    блядь дебил дурак идиот сука хуй
"""  # noqa: RUF001
_WHOLE_WORDS = frozenset(_LISTED.split())
# No ordinary name holds these.
_ANYWHERE = ("asshole", "bullshit", "dickhead", "faggot", "fuck", "hitler", "nigger", "shithead")
_DIGITS_FOR_LETTERS = str.maketrans("013457", "oieast")


def is_in(folded: str, as_typed: str) -> bool:
    """`folded` is the name in lower case. The other shows where words start in a name like BigLoser."""
    humps = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", as_typed).casefold()
    for spelling in (folded, humps, folded.translate(_DIGITS_FOR_LETTERS)):
        words = re.findall(r"[^\W\d_]+", spelling)
        joined = "".join(words)
        spelt_out = [joined] if all(len(word) == 1 for word in words) else []
        if not _WHOLE_WORDS.isdisjoint([*words, *spelt_out]) or any(word in joined for word in _ANYWHERE):
            return True
    return False
