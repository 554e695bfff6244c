"""Children's accounts, which a group's adults make and look after."""

import secrets
from collections.abc import Iterable, Sequence
from typing import NamedTuple

from django.core.exceptions import ValidationError
from django.db import IntegrityError, transaction
from django.utils.translation import gettext as _

from games.accounts import names, recovery
from games.accounts.groups.class_list import MOST_NAMES, Entry
from games.accounts.groups.models import Group, Role
from games.accounts.models import Player
from games.lib.refusals import Refusal


class LoginCard(NamedTuple):
    child: Player
    password: str


def propose(group: Group, entries: Sequence[Entry]) -> list[Entry]:
    """Gives each entry a name that is free, or says what is wrong with it."""
    members = set(group.children.values_list("name_key", flat=True))
    taken: set[str] = set()
    proposed = []
    for entry in entries:
        name, note = names.tidy(entry.name), entry.note
        try:
            if name:
                Player(name=name).check_name_is_allowed()
                wanted, name = name, Player.objects.free_name_like(name, besides=taken)
                taken |= {names.key(name), names.skeleton(name)}
                if name != wanted:
                    is_here = names.key(wanted) in members
                    clash = _("%(name)s is in this group already.") if is_here else _("%(name)s is taken.")
                    note = f"{note} {clash % {'name': wanted}}".strip()
        except ValidationError as error:
            note = error.messages[0]
        proposed.append(entry._replace(name=name, note=note))
    return proposed


def create(group: Group, chosen: Sequence[str]) -> list[LoginCard]:
    """All of them, or none."""
    if group.children.count() + len(chosen) > MOST_NAMES:
        raise Refusal("invalid", _("A group can have %(most)d children at most.") % {"most": MOST_NAMES})
    cards = _with_new_passwords(Player(name=name, managed_by=group) for name in chosen)
    try:
        with transaction.atomic():
            for child, _password in cards:
                child.save()
                group.memberships.create(player=child, role=Role.CHILD)
    except IntegrityError:
        raise Refusal("name_taken", _("Someone has just taken one of these names. Try again.")) from None
    return cards


def new_cards(children: Iterable[Player]) -> list[LoginCard]:
    """Hashing is slow, so it is all done before any child's row is locked."""
    cards = _with_new_passwords(children)
    with transaction.atomic():
        for child, _password in cards:
            child.save(update_fields=["password"])
            recovery.revoke_logins(child)
    return cards


def _with_new_passwords(children: Iterable[Player]) -> list[LoginCard]:
    cards = [LoginCard(child, _new_password()) for child in children]
    for child, password in cards:
        child.set_password(password)
    return cards


def _new_password() -> str:
    # Digits are the same in every language, and have no capitals to get wrong.
    return str(100_000_000 + secrets.randbelow(900_000_000))
