"""How an ended match went, in a chart and in words, for its replay page."""

from typing import Any

from django.http import HttpRequest
from django.urls import reverse

from games import engine
from games.accounts.viewers import Viewer
from games.engine.turn import moves_hands
from games.matches import move_sentences
from games.matches.domain.table import Table
from games.results import access, charts
from games.results.models import Share
from games.web import links


def story(request: HttpRequest, table: Table, states: list[engine.State], viewer: Viewer) -> dict[str, Any]:
    names = [seat.shown_name for seat in table.seats]
    sizes = [[len(hand) for hand in state.hands] for state in states]
    moves = list(enumerate(map(engine.in_the_open, table.moves), 1))
    marks = [
        (number, "palm" if "loser" in move else "logo")
        for number, move in moves
        if "loser" in move or moves_hands(move)
    ]
    share = Share.objects.filter(match=table.id).first()
    may_revoke = access.may_revoke_replay_link(viewer, table)
    return {
        "chart": charts.lines(list(zip(*sizes, strict=True)), marks=marks),
        "names": names,
        "sizes": sizes,
        "told": [move_sentences.sentence(move, names) for _number, move in moves],
        "rounds": [
            (number, move_sentences.sentence(move, names), move_sentences.slap_times(move, names))
            for number, move in moves
            if move.get("times")
        ],
        "may_share": access.may_share_replay(viewer, table),
        "link": share and may_revoke and links.absolute(request, reverse("shared", args=[share.token])),
    }
