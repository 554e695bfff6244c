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
    UnseenResult,
    Visit,
    with_seats,
)
