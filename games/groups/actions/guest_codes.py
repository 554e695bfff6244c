"""A guest becomes a group's child: their browser shows a code, and the group's adult types it."""

from datetime import timedelta

from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.actions import devices, faces, tokens
from games.accounts.models import LoginLink, Player
from games.accounts.viewers import Viewer
from games.groups.actions import child_accounts
from games.groups.models import Group, GuestCode, Role
from games.lib import readable_codes
from games.lib.refusals import Refusal

LASTS = timedelta(minutes=15)


def issue(guest: Viewer) -> None:
    fields = {"device_id": guest.device, "code": readable_codes.draw(8), "expires_at": timezone.now() + LASTS}
    GuestCode.objects.update_or_create(player=guest.player, defaults=fields)


def of(guest: Player) -> GuestCode | None:
    return GuestCode.objects.filter(player=guest, expires_at__gt=timezone.now()).first()


def find(typed: str) -> GuestCode:
    valid = GuestCode.objects.filter(
        expires_at__gt=timezone.now(), player__is_guest=True, player__is_active=True
    )
    found = valid.filter(code=readable_codes.read(typed)).select_related("player").first()
    if found is None:
        raise _no_such_code()
    return found


def make_a_child(code: GuestCode, group: Group, name: str) -> child_accounts.LoginCard:
    """The guest keeps their login name. Only the browser that showed the code stays logged in."""
    [card] = child_accounts.with_new_passwords([code.player])
    child = card.child
    with child_accounts.claiming_names(group, [name], but=child.pk):
        child_accounts.require_room(group, 1)
        is_a_guest = Player.objects.select_for_update(no_key=True).filter(pk=child.pk, is_guest=True).exists()
        if not (is_a_guest and GuestCode.objects.filter(pk=code.pk, code=code.code).delete()[0]):
            raise _no_such_code()  # Another adult was quicker, or the guest has just signed up.
        child.is_guest, child.managed_by, child.name_in_group = False, group, name
        child.save(update_fields=["is_guest", "managed_by", "name_in_group", "password"])
        child.memberships.all().delete()
        group.memberships.create(player=child, role=Role.CHILD)
        faces.set_apart(child)
        tokens.revoke(child)
        LoginLink.objects.filter(player=child).delete()
        devices.log_out_elsewhere(child, code.device_id)
        # Otherwise the new password would end this login too.
        child.logins.filter(device=code.device_id).update(password_digest=child.get_session_auth_hash())
        devices.announce_guests_at(code.device_id)
    return card


def delete_expired() -> None:
    GuestCode.objects.filter(expires_at__lt=timezone.now()).delete()


def _no_such_code() -> Refusal:
    return Refusal("not_found", _("No guest has that code. It works once, for 15 minutes."))
