from datetime import datetime

import pytest

from games.accounts.models import Player
from games.notices import quiet_hours


@pytest.mark.parametrize(
    ("zone", "hours", "now", "end"),
    [
        ("Asia/Yerevan", (21, 7), "2027-01-05T16:59Z", None),
        ("Asia/Yerevan", (21, 7), "2027-01-05T17:00Z", "2027-01-06T03:00Z"),
        ("Asia/Yerevan", (21, 7), "2027-01-06T02:59Z", "2027-01-06T03:00Z"),
        ("Asia/Yerevan", (21, 7), "2027-01-06T03:00Z", None),
        ("", (9, 15), "2027-01-05T12:00Z", "2027-01-05T15:00Z"),
        ("", (8, 8), "2027-01-05T08:30Z", None),
        pytest.param(
            "Europe/London", (21, 7), "2027-03-27T22:00Z", "2027-03-28T06:00Z", id="the clocks change"
        ),
    ],
)
def test_quiet_hours_follow_the_players_time_zone(zone, hours, now, end):
    player = Player(time_zone=zone, quiet_from=hours[0], quiet_until=hours[1])

    assert quiet_hours.end(player, datetime.fromisoformat(now)) == (end and datetime.fromisoformat(end))
