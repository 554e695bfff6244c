"""A small frame that refreshes itself, in a page for a browser with JavaScript off.

It keeps the device's players present and the clock running, while the page round it holds still for a choice.
"""

from contextlib import suppress

from csp.decorators import csp_replace
from django.http import HttpRequest, HttpResponse
from django.template.loader import render_to_string
from django.views.decorators.clickjacking import xframe_options_sameorigin
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.accounts.viewers import Viewer
from games.lib.bridge import on_loop
from games.lib.refusals import Refusal
from games.matches.actions import seen_moves, visits
from games.matches.domain import player_view
from games.matches.domain.table import Table
from games.matches.forms.buttons import ClockFrameForm
from games.matches.views import play_together

REFRESH_SECONDS = 3


@require_safe
@xframe_options_sameorigin
@csp_replace({"frame-ancestors": ["'self'"]})  # type: ignore[arg-type]
def clock(request: HttpRequest, match_id: str) -> HttpResponse:
    viewer, shown = viewers.require(request), ClockFrameForm.read(request.GET)
    table, view = on_loop(_look, match_id, viewer, shown["version"] or 0)
    if table.status == "playing" and table.is_live:  # Over days, the others must still get their notices.
        for each in play_together.players_at(request, table):
            with suppress(Refusal):  # A guest may have to keep away from this table now.
                visits.look(match_id, each)
    ms_left = view["deadline_in_ms"] if view["phase"] != "slap" else None
    is_attended = view["phase"] != "over" and (view["pace"] == "live" or view["status"] == "waiting")
    context = {
        "view": view,
        "user": viewer.player,
        "seconds_left": None if ms_left is None else ms_left // 1000,
        "has_changed": shown["revision"] not in (None, view["revision"]),
        # Over days, a page that is left open must not keep its player's notices away.
        "refresh_seconds": REFRESH_SECONDS if is_attended else None,
    }
    return HttpResponse(render_to_string("matches/plain_clock.html", context))


async def _look(match_id: str, viewer: Viewer, version_shown: int) -> tuple[Table, player_view.View]:
    table = await visits.visit(match_id, viewer, able_to_slap=False)
    if not table.has_ended:
        await seen_moves.note(table, viewer, version_shown)
    return table, visits.view(table, viewer)
