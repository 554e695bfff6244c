"""This feature's part of a player's data."""

from games.accounts.models import Player, Separation
from games.accounts.viewers import Viewer
from games.groups.models import GuestCode


def about(player: Player, reader: Viewer) -> dict[str, object]:
    # Children are not told that they are kept apart, or from whom.
    separations = Separation.objects.filter(
        first__managed_by__in=reader.managed_groups, second__managed_by__in=reader.managed_groups
    )
    return {
        "groups": list(player.memberships.values("group__name", "role")),
        "code_to_join_a_group": list(GuestCode.objects.filter(player=player).values("expires_at")),
        "kept_apart_from": [
            *separations.filter(first=player).values_list("second__name", flat=True),
            *separations.filter(second=player).values_list("first__name", flat=True),
        ],
    }
