"""Which children on a class list are new to a group, and what each is called. Surnames go no further."""

import unicodedata
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from itertools import chain, count
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.models import Player
from games.groups.class_list.entries import Entry
from games.groups.models import Group
from games.lib import bidi

# Three letters of a surname spell too many insults, in too many languages, to list. Two spell these.
_UNKIND_STUMPS = ("ho", "bj", "fu", "бл", "еб", "ху")


class Proposal(NamedTuple):
    entry: Entry
    name: str  # Empty if the row is left out, or waits for one of `choices`.
    note: str = ""
    choices: tuple[tuple[str, str], ...] = ()  # Each a name, and the words that offer it.
    is_refused: bool = False
    is_a_member: bool = False
    may_be_moved: tuple[Player, ...] = ()  # Children of the adult's other groups whom the row may mean.

    @property
    def needs_an_answer(self) -> bool:
        return self.is_refused or bool(self.choices)


def propose(group: Group, entries: Sequence[Entry], answers: Mapping[str, str]) -> list[Proposal]:
    """`answers` has the names that the teacher typed or chose, by an entry's key."""
    children = {each.shown_name: _words(each.shown_name) for each in group.children.order_by("pk")}
    namesakes = {entry: _named_like(entry.first, children) for entry in entries}
    may_be = {entry: _members_who_may_be(entry, namesakes[entry]) for entry in entries}
    claims = Counter(chain.from_iterable(may_be.values()))
    # One child of the same name says nothing. Most of the group does.
    is_sent_again = len(claims) > 1 and 2 * len(claims) > len(children)
    alike: dict[str, list[Entry]] = {}
    for entry in entries:
        alike.setdefault(names.plain_key(entry.first), []).append(entry)
    taken, proposed = group.names_in_use(), []
    for entry in entries:
        answer, members = answers.get(entry.key), may_be[entry]
        # A part that the teacher chose is in `entry.first` by now, and may still have a namesake.
        if answer is not None and answer not in entry.choices:
            proposal = _as_typed(entry, names.tidy(answer), taken)
        elif not entry.first:
            parts = [(each, each) for each in entry.choices]
            proposal = Proposal(entry, "", entry.note, (*parts, ("", _("Leave out"))) if parts else ())
        elif members and is_sent_again and all(claims[each] <= len(members) for each in members):
            note = _("Left out: %(name)s is in this group already. For another child, add an initial.")
            proposal = Proposal(entry, "", _naming(note, members[0]), is_a_member=True)
        else:
            others = {each.surname for each in alike[names.plain_key(entry.first)] if each is not entry}
            has_a_namesake = others or namesakes[entry] or taken.has_one_like(entry.first)
            proposal = _as_new(entry, _with_initial(entry, others) if has_a_namesake else entry.first, taken)
        if proposal.name:
            taken.add(proposal.name)
        is_in_doubt = members and proposal.name and (answer is None or answer in entry.choices)
        proposed.append(_asking(proposal, members[0]) if is_in_doubt else proposal)
    return proposed


def with_namesakes(proposed: Sequence[Proposal], elsewhere: Iterable[Player]) -> list[Proposal]:
    """Adds to each new child those of `elsewhere` who are named like them."""
    children = {str(each.pk): each for each in elsewhere}
    words = {key: _words(each.shown_name) for key, each in children.items()}
    return [
        each._replace(may_be_moved=tuple(map(children.__getitem__, _members_who_may_be(each.entry, alike))))
        if each.name and not each.needs_an_answer and (alike := _named_like(each.entry.first, words))
        else each
        for each in proposed
    ]


def _as_new(entry: Entry, wanted: str, taken: names.NameSet) -> Proposal:
    if problem := _problem_with(wanted):
        return Proposal(entry, wanted, problem, is_refused=True)
    candidates = chain([wanted], (names.numbered(wanted, number) for number in count(2)))
    name = next(each for each in candidates if not taken.has_one_like(each))
    note = _naming(_("There is another %(name)s, so this one has a number. You can change it."), wanted)
    return Proposal(entry, name, entry.note if name == wanted else note)


def _asking(new: Proposal, member: str) -> Proposal:
    note = _naming(_("%(name)s is in this group already. Is this the same child?"), member)
    choices = ("", _("The same child")), (new.name, _naming(_("Another child: %(name)s"), new.name))
    return Proposal(new.entry, "", note, choices)


def _as_typed(entry: Entry, name: str, taken: names.NameSet) -> Proposal:
    problem = name and _problem_with(name)
    if name and not problem and taken.has_one_like(name):
        problem = _naming(
            _("There is another %(name)s in this group. An initial would tell them apart."), name
        )
    return Proposal(entry, name, problem or "", is_refused=bool(problem))


def _named_like(first_name: str, children: Mapping[str, list[str]]) -> dict[str, list[str]]:
    """Those whose names begin with it, each with the words that follow."""
    first = _words(first_name)
    return {
        name: words[len(first) :]
        for name, words in children.items()
        if first and words[: len(first)] == first
    }


def _members_who_may_be(entry: Entry, namesakes: Mapping[str, list[str]]) -> list[str]:
    """For Sam Lee these are Sam L and Sam Le, or else Sam and Sam 2. Sam P is someone else."""
    surname = _words(entry.surname)
    closely, loosely = list[str](), list[str]()
    for member, following in namesakes.items():
        rest = [each for each in following if not each.isdigit()]
        if rest and all(any(word.startswith(each) for word in surname) for each in rest):
            closely.append(member)
        elif not rest or (not surname and all(len(each) <= 2 for each in rest)):
            (loosely if rest or surname else closely).append(member)
    return closely or loosely


def _with_initial(entry: Entry, other_surnames: Iterable[str]) -> str:
    """With one letter of the surname, or with two if those tell the child from the others."""
    theirs = {stump.casefold() for each in other_surnames for stump in _stumps(each)}
    kind = [
        each
        for each in _stumps(entry.surname)
        if each.casefold() not in _UNKIND_STUMPS and not _problem_with(f"{entry.first} {each}")
    ]
    distinct = [each for each in kind if each.casefold() not in theirs]
    return " ".join([entry.first, *(distinct or kind)[:1]])


def _stumps(surname: str) -> list[str]:
    """After any "de" or "van", and never the whole of a longer word."""
    word = next((each for each in surname.split() if not each.islower()), surname.rpartition(" ")[2])
    letters: list[str] = []
    for each in word:
        if each.isalpha():
            letters.append(each)
        elif letters and unicodedata.category(each)[0] == "M":
            letters[-1] += each
    return ["".join(letters[:length]) for length in (1, 2) if letters and (length == 1 or len(letters) > 2)]


def _words(name: str) -> list[str]:
    return names.plain_key(name).replace(".", " ").split()


def _naming(sentence: str, name: str) -> str:
    return sentence % {"name": bidi.isolate_if_needed(name)}


def _problem_with(name: str) -> str | None:
    try:
        names.validate_chosen(name)
    except ValidationError as error:
        return error.messages[0]
    return None
