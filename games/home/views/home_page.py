"""The home page: one big button for what comes next, and a quick match."""

from datetime import timedelta

from django.db.models import Count, Exists, OuterRef, Q, QuerySet
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils import timezone

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.forms.guest_name import NameForm
from games.accounts.viewers import Viewer
from games.bots import LEVELS
from games.events import assignments
from games.groups.access import managed_groups
from games.groups.models import Group
from games.journey import progress
from games.journey.path import GUIDED_GAME
from games.journey.prizes import Reward
from games.lessons.models import Lesson
from games.lib.topics import topic
from games.matches import access, own_matches
from games.matches.actions import family_table, quick_play, setup, shared_tables
from games.matches.forms.buttons import BotForm
from games.moderation import inbox
from games.tournaments import access as tournament_access
from games.web.current_player import current_player
from games.web.decorators import commits_in_steps, get_or_post
from games.web.form_keys import idempotency_key

PODIUM_OVER_DAYS_SHOWN_FOR = timedelta(days=7)


@commits_in_steps
@get_or_post
def home(request: HttpRequest) -> HttpResponse:
    form = NameForm(request)
    if viewer := form.viewer():
        bots = BotForm(request.POST)
        level = bots.cleaned_data["level"] if bots.is_valid() else LEVELS[0]
        return redirect("match", setup.against_bots(viewer, level, idempotency_key(request)).id)
    viewer = viewers.current(request)
    assignment = assignments.mark_present(viewer) if viewer else None
    if viewer and _is_returning(request):
        if assignment and assignment.group_id:
            return redirect("in-lesson")
        if match_id := own_matches.live_match(viewer):
            return redirect("match", match_id)
    here = devices.viewers_at(request, even_if_barred=True)
    others = [each for each in here if each.pk != request.user.pk and not each.player.is_barred]
    so_far = progress.of(current_player(request))
    context: dict[str, object] = {
        "form": form,
        "players": [each.player for each in here],
        "assignment": assignment,
        "step": so_far.next_step,
        "is_a_newcomer": so_far.next_step is GUIDED_GAME,
        "reward": Reward(so_far.total),
        "turns_of_others": shared_tables.turns_of(others),
    }
    if viewer is None:
        context["former_guests"] = devices.former_guests(request)
    elif not (assignment and assignment.group_id):  # In a lesson, the lesson is all that comes next.
        context |= _news(viewer, others)
        context["classes"] = _classes(viewer) if viewer.managed_groups else []
    return render(request, "home/home.html", context)


def _classes(teacher: Viewer) -> QuerySet[Group]:
    running = Lesson.objects.filter(group=OuterRef("pk"), ended_at=None)
    classes = managed_groups(teacher).filter(is_family=False)
    return classes.annotate(size=Count("children"), is_in_a_lesson=Exists(running))


def _news(viewer: Viewer, others: list[Viewer]) -> dict[str, object]:
    open_seats = own_matches.unfinished(viewer)
    quick_play.note_gone(open_seats)
    # A spare room is where "With friends" leads.
    seats = [seat for seat in open_seats if not own_matches.is_in_a_spare_room(seat, viewer.player)]
    waits = [
        seat
        for seat in seats
        if seat.match.turn == seat.number or (seat.match.status, seat.match.pace) == ("playing", "live")
    ][:1]
    invited = list(access.invitations_to(viewer))
    families = list(family_table.families().filter(pk__in=viewer.groups))
    return {
        "topics": [
            topic("matches", viewer.pk),
            *(topic("match", each.match_id) for each in invited),
            *(topic("turns", each.pk) for each in others),
            *(topic("group", each.pk) for each in families),
            *[topic("inbox")] * viewer.is_protected,
        ],
        "inbox": inbox.of(viewer),
        "families": [(each, family_table.waiting_for(each, viewer)) for each in families],
        "waiting": waits[0] if waits else None,
        "unfinished": [seat for seat in seats if seat not in waits],
        "ended": own_matches.ended_unseen(viewer.player),
        "invitations": invited,
        "tournaments": tournament_access.listed_tournaments(viewer).filter(
            Q(ended_at=None) | Q(is_live=False, ended_at__gt=timezone.now() - PODIUM_OVER_DAYS_SHOWN_FOR)
        )[:5],
    }


def _is_returning(request: HttpRequest) -> bool:
    """Has just opened the site or logged in, rather than pressed Home or Back."""
    if "back" in request.GET:
        return False
    came_from, ours = request.headers.get("Referer", "").partition("://")[2], request.get_host()
    return not came_from.startswith(f"{ours}/") or came_from.startswith(ours + reverse("account_login"))
