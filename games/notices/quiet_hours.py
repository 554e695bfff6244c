from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from games.accounts.models import Player


def end(player: Player, now: datetime) -> datetime | None:
    """When the player's quiet hours end, if they are on now. Equal hours mean that there are none."""
    local = now.astimezone(ZoneInfo(player.time_zone or "UTC"))
    if (local.hour - player.quiet_from) % 24 >= (player.quiet_until - player.quiet_from) % 24:
        return None
    today = local.replace(hour=player.quiet_until, minute=0, second=0, microsecond=0)
    return today if today > local else today + timedelta(days=1)
