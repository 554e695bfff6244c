"""This feature's part of a player's data."""

from games.accounts import login_list
from games.accounts.models import Player
from games.accounts.viewers import Viewer

_OWN_FIELDS = (
    "id", "name", "email", "avatar", "is_guest", "date_joined", "last_login", "language", "theme", "sound",
    "hears_phrases", "slap_for_me", "time_zone", "quiet_from", "quiet_until", "name_in_group", "is_little",
    "bot_delay_ms", "card_back", "table_color", "has_large_print", "has_high_contrast", "has_more_time",
    "has_head_start", "uses_one_switch",
)  # fmt: skip


def about(player: Player, reader: Viewer) -> dict[str, object]:
    return {
        "player": {name: getattr(player, name) for name in _OWN_FIELDS},
        "devices": login_list.active_logins(player, reader.device),
        "devices_logged_out_of": list(
            player.logins.exclude(logged_out_at=None).values("device__kind", "logged_out_at")
        ),
        "tokens": list(player.tokens.values("label", "created_at")),
        "blocked": list(player.blocks.values_list("blocked__name", flat=True)),
    }
