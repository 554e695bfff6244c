from games.matches.models.cluster import Process, Roll
from games.matches.models.join_requests import JoinRequest
from games.matches.models.matches import (
    Deal,
    Invitation,
    Match,
    Move,
    Phrase,
    Receipt,
    Result,
    Seat,
    Share,
    UnseenResult,
    Visit,
    _new_token,
    with_seats,
)
from games.matches.models.notifications import Channel, Notice, PushKey
from games.matches.models.results import Outcome, Rivalry, Standing
from games.matches.models.screens import Screen
