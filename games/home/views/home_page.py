"""The home page, with its Play now."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.forms.guest_name import NameForm
from games.bots import LEVELS
from games.engine.house_rules import PRESETS
from games.events import assignments
from games.lib.topics import topic
from games.matches import access, own_matches
from games.matches.actions import invitations, setup, shared_tables
from games.matches.domain.table import Options
from games.matches.forms.buttons import BotForm
from games.puzzles import collection
from games.tournaments import access as tournament_access
from games.web.decorators import commits_in_steps, get_or_post
from games.web.form_keys import idempotency_key


@commits_in_steps
@get_or_post
def home(request: HttpRequest) -> HttpResponse:
    form = NameForm(request)
    if viewer := form.viewer():
        bots = BotForm(request.POST)
        level = bots.cleaned_data["level"] if bots.is_valid() else LEVELS[0]
        rules = PRESETS[
            "classic" if viewer.player.seats.exists() and not viewer.player.is_little else "quick"
        ]
        options = Options(bot_delay_ms=viewer.player.bot_delay_ms, rules=rules)
        table = setup.create(
            viewer, options, [level] * 3, able_to_slap=False, idempotency_key=idempotency_key(request)
        )
        if table.status == "waiting":
            setup.start(table.id, viewer)
        return redirect("match", table.id)
    puzzle = collection.todays()
    here = devices.viewers_at(request, even_if_barred=True)
    others = [each for each in here if each.pk != request.user.pk and not each.player.is_barred]
    context: dict[str, object] = {"form": form, "players": [each.player for each in here], "today": puzzle}
    if viewer := viewers.current(request):
        if _is_returning(request) and (found := assignments.mark_present(viewer)) and found.group_id:
            return redirect("in-lesson")
        if _is_returning(request) and (match_id := own_matches.live_match(viewer)):
            return redirect("match", match_id)
        unfinished = own_matches.unfinished(viewer)
        turns = [seat for seat in unfinished if seat.match.turn == seat.number]
        invited = list(access.invitations_to(viewer))
        context |= {
            "topics": [
                topic("matches", viewer.pk),
                *(topic("match", each.match_id) for each in invited),
                *(topic("turns", each.pk) for each in others),
            ],
            "solved": viewer.player.solved_puzzles.filter(puzzle=puzzle.id).values_list("puzzle", flat=True),
            "turns": turns,
            "ended": own_matches.ended_unseen(viewer.player),
            "unfinished": unfinished[len(turns) :],
            "invitations": invited,
            "people": invitations.recent_people(viewer),
            "tournaments": tournament_access.listed_tournaments(viewer).filter(ended_at=None)[:5],
        }
    else:
        context["former_guests"] = devices.former_guests(request)
    context["turns_of_others"] = shared_tables.turns_of(others)
    return render(request, "home/home.html", context)


def _is_returning(request: HttpRequest) -> bool:
    """Has just opened the site or logged in, rather than pressed Home or Back."""
    if "back" in request.GET:
        return False
    came_from, ours = request.headers.get("Referer", "").partition("://")[2], request.get_host()
    return not came_from.startswith(f"{ours}/") or came_from.startswith(ours + reverse("account_login"))
