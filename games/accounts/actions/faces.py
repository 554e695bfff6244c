"""No two children of a group, and no two players of a device, have the same face."""

from django.db.models import Q
from django.utils.translation import gettext as _

from games.accounts.avatars import Crowd, Face
from games.accounts.models import Login, Player
from games.lib.refusals import Refusal


def require_free(player: Player, face: Face) -> None:
    if face != Face.read(player.avatar) and face in _crowd_around(player):
        raise Refusal("invalid", _("Someone near you has that face. Change the animal, colour or accessory."))


def wear(player: Player, face: Face) -> None:
    """If someone near them has it, they keep its animal and get another colour and accessory."""
    crowd = _crowd_around(player)
    avatar = crowd.dress(face.animal) if face in crowd else str(face)
    if avatar != player.avatar:
        player.avatar = avatar
        player.save(update_fields=["avatar"])


def set_apart(newcomer: Player) -> None:
    """For someone who has just come to a group or a device."""
    wear(newcomer, Face.read(newcomer.avatar))


def set_apart_at(device: str, newcomer: Player) -> None:
    """A managed child's face is on their printed card, so a twin who has no card gives way."""
    here = Player.objects.filter(logins__device=device, logins__logged_out_at=None)
    twin = here.filter(avatar=newcomer.avatar, managed_by=None).first() if newcomer.is_child else None
    set_apart(twin or newcomer)


def _crowd_around(player: Player) -> Crowd:
    logins = Login.objects.filter(logged_out_at=None)
    near = Q(pk__in=logins.filter(device__in=logins.filter(player=player).values("device")).values("player"))
    if player.is_child:
        near |= Q(managed_by=player.managed_by_id)
    return Crowd(Player.objects.filter(near).exclude(pk=player.pk).values_list("avatar", flat=True))
