"""This feature's part of a player's data."""

from games.accounts.models import Player
from games.accounts.viewers import Viewer


def about(player: Player, reader: Viewer) -> dict[str, object]:
    unsent = [each.about for each in player.unsent_notices.filter(channel=None)]
    return {
        "notices": list(player.channels.values("kind", "endpoint")),
        "unsent_mail": [{"address": each["address"], "subject": each["subject"]} for each in unsent],
    }
