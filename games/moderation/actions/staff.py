"""What an owner can do to the site's staff."""

from allauth.mfa.models import Authenticator
from django.db import transaction
from django.utils.translation import gettext as _

from games.accounts.actions import devices
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib.refusals import Refusal
from games.moderation import audit_log
from games.moderation.deeds import Deed


@transaction.atomic
def set_moderator(actor: Viewer, player: Player, why: str, *, is_one: bool) -> None:
    _require_owner(actor)
    if not player.has_own_account or player.is_superuser:
        raise Refusal("illegal", _("Only an adult's own account can be a moderator."))
    player.is_staff = is_one
    player.save(update_fields=["is_staff"])
    audit_log.write(actor.player, Deed.APPOINT if is_one else Deed.DISMISS, player=player.pk, why=why)


@transaction.atomic
def reset_second_factor(actor: Viewer, player: Player, why: str) -> None:
    _require_owner(actor)
    Authenticator.objects.filter(user=player).delete()
    devices.log_out_everywhere(player)
    audit_log.write(actor.player, Deed.RESET_SECOND_FACTOR, player=player.pk, why=why)


def _require_owner(actor: Viewer) -> None:
    if not actor.player.is_superuser:
        raise Refusal("forbidden", _("Only an administrator can do that."))
