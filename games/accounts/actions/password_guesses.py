"""Limits on wrong passwords, which a guesser cannot use to lock the account's own devices out."""

from contextlib import AbstractContextManager

from django.http import HttpRequest

from games.accounts import names, rate_limits
from games.accounts.actions import devices
from games.accounts.models import Login, Player
from games.lib import client_address


def counting(request: HttpRequest, name: str) -> AbstractContextManager[None]:
    """For checking the password of whoever has that name. An exception counts as a wrong guess."""
    return rate_limits.counting_failures(*limits_for(request, name))


def limits_for(request: HttpRequest, name: str) -> list[rate_limits.Counted]:
    """A device where they have logged in before has an allowance of its own. All other browsers share one."""
    device = devices.key_of(request)
    player = Player.objects.answering_to(name)
    if device and player and Login.objects.filter(device=device, player=player).exists():
        # Not the address's allowance too, since a pupil on the same network could spend that.
        return [(rate_limits.BAD_PASSWORDS_PER_ACCOUNT, _at_device(player, device))]
    return [
        # By the player's own name, or each way of accenting it would have an allowance.
        (rate_limits.BAD_PASSWORDS_PER_ACCOUNT, names.caseless_key(player.name if player else name)),
        (rate_limits.BAD_PASSWORDS_PER_ADDRESS, client_address.of(request)),
    ]


def forgive(player: Player) -> None:
    """For a new password. Each device's allowance starts afresh by itself, since its key has the password."""
    rate_limits.reset(rate_limits.BAD_PASSWORDS_PER_ACCOUNT, player.caseless_key)


def _at_device(player: Player, device: str) -> str:
    # No name has a line break once it is tidied, so no typed name can spend this.
    return f"{device}\n{player.pk}\n{player.password}"
