"""A player's pages of a tournament."""

from typing import Any

from django.contrib.auth.decorators import login_required
from django.contrib.auth.views import redirect_to_login
from django.core.paginator import Paginator
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.utils.translation import gettext as _
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.forms.guest_name import NameForm
from games.accounts.views import who_is_playing
from games.events import assignments
from games.lib.refusals import Refusal
from games.lib.topics import topic
from games.tournaments import access, certificates, standings, tournament_progress
from games.tournaments.actions import entries, rounds, withdrawals
from games.tournaments.models import Entry, Tournament
from games.web.decorators import commits_in_steps, deed, get_or_post

PAGE_SIZE = 20


@require_safe
@login_required
def mine(request: HttpRequest) -> HttpResponse:
    page = Paginator(access.listed_tournaments(viewers.require(request)), PAGE_SIZE).get_page(
        request.GET.get("page")
    )
    return render(request, "tournaments/mine.html", {"page": page})


def with_its_code(request: HttpRequest, tournament: Tournament) -> HttpResponse:
    """For the page that takes a code, which has checked it."""
    viewer = viewers.current(request)
    if viewer and tournament.is_played_by(viewer.pk):
        return redirect(tournament)
    if viewer:
        entries.require_welcome(tournament, viewer)
    entries.require_a_round_to_join(tournament)
    if tournament.group_id and not viewer:
        return redirect_to_login(request.path)
    form = NameForm(request)
    if viewer := form.viewer():
        entries.join(tournament, viewer)
        return redirect(tournament)
    return render(request, "tournaments/join.html", {"form": form, "tournament": tournament})


@commits_in_steps
@deed
def join(request: HttpRequest, key: str) -> HttpResponse:
    viewer = viewers.require(request)
    tournament = access.find_tournament(viewer, key)
    # A moderator can open a private tournament's page, and still needs its code to join.
    if tournament.group_id or access.may_run(viewer, tournament) or tournament.has_entry_of(viewer.pk):
        entries.join(tournament, viewer)
    return redirect(tournament)


@commits_in_steps
@deed
def withdraw(request: HttpRequest, key: str) -> HttpResponse:
    viewer = viewers.require(request)
    tournament = access.find_tournament(viewer, key)
    withdrawals.withdraw(tournament, viewer.pk, Entry.WithdrawnBy.PLAYER)
    return redirect(tournament)


@require_safe
@login_required
def show(request: HttpRequest, key: str) -> HttpResponse:
    tournament = access.find_tournament(viewers.require(request), key)
    context = progress_context(request, tournament)
    if context["organises"] and not context["progress"]:
        return redirect("tournament-board", key)
    if context["status"] == "finished":
        context["podium"] = standings.podium(standings.of(tournament))
    return render(request, "tournaments/player.html", context)


@get_or_post
@login_required
def hand_over(request: HttpRequest, key: str) -> HttpResponse:
    """Gives a shared device to whichever of its players has been dealt in."""
    viewer, here = viewers.require(request), {each.pk: each for each in devices.viewers_at(request)}
    tournament = access.find_tournament(viewer, key)
    dealt_in = tournament.entries.filter(player__in=here, match__status="playing").first()
    following = here[dealt_in.player_id] if dealt_in and dealt_in.player_id else viewer
    if request.method != "POST":
        return who_is_playing.hand_over(request, following.player, request.path)
    tournament.entries.filter(player=viewer.pk).update(must_hand_over=False)
    onward = reverse("match", args=[dealt_in.match_id]) if dealt_in else tournament.get_absolute_url()
    return who_is_playing.switch_to(request, following, onward)


@require_safe
@login_required
def print_certificates(request: HttpRequest, key: str) -> HttpResponse:
    """The organiser gets everyone's, and a player their own."""
    viewer = viewers.require(request)
    tournament = access.find_tournament(viewer, key)
    if rounds.status(tournament) != "finished":
        raise Refusal("not_finished", _("The certificates are ready when the tournament has ended."))
    found = certificates.of(tournament, None if access.may_see_every_rank(viewer, tournament) else viewer.pk)
    return render(request, "tournaments/certificates.html", {"tournament": tournament, "certificates": found})


def progress_context(request: HttpRequest, tournament: Tournament) -> dict[str, Any]:
    """For a match's result too."""
    viewer = viewers.require(request)
    found = assignments.mark_present(viewer)
    companions = found.companions if found and found.tournament_id == tournament.pk else []
    return {
        "tournament": tournament,
        "status": rounds.status(tournament),
        "progress": tournament_progress.of(tournament, viewer.player, companions),
        "organises": access.may_run(viewer, tournament),
        "assignment": found,
        "companions": [each for each in devices.players(request) if each.pk in companions]
        if companions
        else [],
        "topics": [topic("tournament", tournament.pk)],
        # Their assignment may be with another tournament, so this page marks them present at this one.
        "present_at": [tournament.board_topic],
    }
