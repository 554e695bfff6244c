"""Children's accounts, which a group's adults make and look after."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from itertools import chain, count
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.accounts import names, recovery
from games.accounts.groups.class_list.entries import Entry
from games.accounts.groups.class_list.sheets import MOST_NAMES
from games.accounts.groups.models import Group, Role
from games.accounts.models import Player
from games.lib import bidi, topics
from games.lib.refusals import Refusal


class LoginCard(NamedTuple):
    child: Player
    password: str


def propose(group: Group, entries: Sequence[Entry]) -> list[Entry]:
    """Gives each entry a name that is free in the group, or says what is wrong with it."""
    members = group.names_in_use()
    is_a_member = [members.has(entry.name) for entry in entries if entry.name]
    is_the_same_list = 2 * sum(is_a_member) > len(is_a_member)  # Sent again, with a few new children.
    taken, proposed = group.names_in_use(), []
    for entry in entries:
        name, note = names.tidy(entry.name), entry.note
        if name and (problem := _problem_with(name)):
            note = problem
        elif is_the_same_list and members.has(name):
            note = _("Left out: %(name)s is in this group already. For another child, add an initial.")
            name, note = "", note % {"name": bidi.isolate_if_needed(name)}
        elif name:
            wanted, name = name, _free_among(taken, name)
            taken.add(name)
            if name != wanted:
                note = _("There is another %(name)s in this group. An initial would tell them apart.")
                note %= {"name": bidi.isolate_if_needed(wanted)}
        proposed.append(entry._replace(name=name, note=note))
    return proposed


def create(group: Group, chosen: Sequence[str]) -> list[LoginCard]:
    """All of them, or none. A login gets a number if someone outside the group has that name."""
    cards = with_new_passwords(Player(name_in_group=names.tidy(name), managed_by=group) for name in chosen)
    with claiming_names(group, chosen):
        require_room(group, len(chosen))
        for child, _password in cards:
            child.name = Player.objects.free_name_like(child.name_in_group)
            child.save()
            group.memberships.create(player=child, role=Role.CHILD)
    return cards


def check_name(group: Group, name: str, child: Player) -> None:
    """For a name that an adult types for one child."""
    names.validate_chosen(name)
    if group.names_in_use(but=child.pk).has_one_like(name):
        message = _("There is another %(name)s in this group. An initial would tell them apart.")
        raise ValidationError(message % {"name": bidi.isolate_if_needed(name)})


def rename(group: Group, child: Player, name: str, *, login_too: bool) -> None:
    with claiming_names(group, [name], but=child.pk):
        child.name_in_group = name
        if login_too:
            child.name = Player.objects.free_name_like(name, but=child.pk)
        child.save(update_fields=["name_in_group", "name", "name_key", "caseless_key", "skeleton"])
        topics.publish(topics.topic("group", group.pk))


def require_room(group: Group, newcomers: int) -> None:
    if group.children.count() + newcomers > MOST_NAMES:
        raise Refusal("invalid", _("A group can have %(most)d children at most.") % {"most": MOST_NAMES})


def new_cards(children: Iterable[Player]) -> list[LoginCard]:
    """Hashing is slow, so it is all done before any child's row is locked."""
    cards = with_new_passwords(children)
    with transaction.atomic():
        for child, _password in cards:
            child.save(update_fields=["password"])
            recovery.revoke_logins(child)
    return cards


def with_new_passwords(children: Iterable[Player]) -> list[LoginCard]:
    cards = [LoginCard(child, _new_password()) for child in children]
    for child, password in cards:
        child.set_password(password)
    return cards


@contextmanager
def claiming_names(group: Group, chosen: Sequence[str], but: int | None = None) -> Iterator[None]:
    """One adult at a time in a group. A stranger may still take a login in the same moment."""
    try:
        with transaction.atomic():
            Group.objects.select_for_update(no_key=True).get(pk=group.pk)
            if any(map(group.names_in_use(but).has, chosen)):
                raise _just_taken()
            yield
    except IntegrityError:
        raise _just_taken() from None


def _just_taken() -> Refusal:
    return Refusal("name_taken", _("Someone has just taken one of these names. Try again."))


def _problem_with(name: str) -> str | None:
    try:
        names.validate_chosen(name)
    except ValidationError as error:
        return error.messages[0]
    return None


def _free_among(taken: names.NameSet, name: str) -> str:
    candidates = chain([name], (names.numbered(name, number) for number in count(2)))
    return next(each for each in candidates if not taken.has_one_like(each))


def _new_password() -> str:
    # Digits are the same in every language, and have no capitals to get wrong.
    return str(100_000_000 + secrets.randbelow(900_000_000))
