from games.matches.models.cluster import Process, ProcessPresence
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
from games.matches.models.notifications import Notice, NotificationChannel, PushKey
from games.matches.models.results import Outcome, Rivalry, Standing
from games.matches.models.screens import Screen
