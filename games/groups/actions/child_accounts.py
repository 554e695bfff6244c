"""Children's accounts, which a group's adults make and look after."""

import secrets
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.accounts import names
from games.accounts.actions import recovery
from games.accounts.avatars import Crowd
from games.accounts.models import Player
from games.groups.class_list.sheets import MOST_NAMES
from games.groups.models import Group, Role
from games.lib import bidi, topics
from games.lib.refusals import Refusal


class LoginCard(NamedTuple):
    child: Player
    password: str


def create(group: Group, chosen: Sequence[str]) -> list[LoginCard]:
    """All of them, or none. A login gets a number if someone outside the group has that name."""
    cards = with_new_passwords(Player(name_in_group=names.tidy(name), managed_by=group) for name in chosen)
    with claiming_names(group, chosen):
        require_room(group, len(chosen))
        crowd = Crowd(group.children.values_list("avatar", flat=True))
        for child, _password in cards:
            child.avatar = crowd.dress()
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


def _new_password() -> str:
    # Digits are the same in every language, and have no capitals to get wrong.
    return str(100_000_000 + secrets.randbelow(900_000_000))
