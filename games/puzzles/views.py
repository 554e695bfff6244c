"""The next puzzles of each idea, a puzzle's table, and a group's page of them."""

import json
from collections import defaultdict

from django.contrib.auth.decorators import login_required
from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.csrf import ensure_csrf_cookie
from django.views.decorators.http import require_safe

from games.accounts import viewers
from games.accounts.forms.guest_name import NameForm
from games.accounts.models import Player, by_shown_name
from games.groups.access import managed_group
from games.groups.models import Group
from games.journey import progress as journey
from games.journey.path import STEPS
from games.journey.prizes import Reward
from games.lib.refusals import Refusal
from games.puzzles import collection, judging, on_screen, progress, puzzle_table
from games.puzzles.actions import clear_screens, record_solution, require_solution, show_on_screens
from games.puzzles.forms import ShowPuzzleForm, SolutionForm
from games.puzzles.ideas import IDEAS
from games.puzzles.models import SolvedPuzzle
from games.puzzles.puzzle import Puzzle
from games.screens import actions as screens
from games.screens.views.codes import screen_for
from games.web import links
from games.web.current_player import current_player, require_player
from games.web.decorators import deed, get_or_post

SHOWN_OF_AN_IDEA = 3


@require_safe
def show_path(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    solved, ideas = progress.solved_by(player), []
    for idea, words in IDEAS.items():
        puzzles = [each for each in collection.all_puzzles() if idea in each.ideas]
        unsolved = [each for each in puzzles if each.id not in solved]
        # Those whose first move is the idea come first, so that the ideas do not all show the same puzzle.
        unsolved.sort(key=lambda each: (each.grade, each.ideas[0] != idea))
        ideas.append(
            (idea, words.title, len(puzzles) - len(unsolved), (unsolved or puzzles)[:SHOWN_OF_AN_IDEA])
        )
    return render(
        request, "puzzles/path.html", {"ideas": ideas, "solved": solved, "today": progress.todays(player)}
    )


@get_or_post
@ensure_csrf_cookie
def play(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    """Sending the solution keeps it, under a new guest's name if need be, and leads to the next puzzle."""
    puzzle, form = collection.find(puzzle_id), NameForm(request)
    if request.method != "POST":
        so_far = journey.of(current_player(request))
        is_new = puzzle.id not in so_far.puzzles
        return _table(request, puzzle, {"form": form, "reward": Reward(so_far.total + is_new, int(is_new))})
    asked = SolutionForm.read(request.POST)
    actions = asked["actions"]
    require_solution(puzzle, actions)
    if (viewer := form.viewer()) is None:
        context = {"form": form, "actions": json.dumps(actions), "then": asked["then"]}
        return render(request, "puzzles/keep.html", context)
    player = viewer.player
    record_solution(player, puzzle, actions)
    if asked["then"]:
        return redirect(asked["then"])
    if (stop := request.GET.get("stop")) in STEPS:
        return redirect(reverse("journey-stop", args=[stop], query={"solved": "yes"}))
    idea = request.GET.get("idea") if request.GET.get("idea") in IDEAS else None
    # The day's puzzle may be far ahead of where the player is.
    after = 0 if idea or puzzle == progress.todays(player) else puzzle.number
    if following := progress.next_unsolved(progress.solved_by(player), after, idea):
        return redirect(reverse("puzzle", args=[following.id], query={"idea": idea} if idea else None))
    return redirect("puzzles")


@require_safe
@ensure_csrf_cookie
@login_required
def play_for_a_group(request: HttpRequest, group_id: int, puzzle_id: str) -> HttpResponse:
    group, puzzle = managed_group(group_id, viewers.require(request)), collection.find(puzzle_id)
    return _table(request, puzzle, {"group": group, "following": progress.next_unsolved((), puzzle.number)})


@get_or_post
@login_required
def group_puzzles(request: HttpRequest, group_id: int) -> HttpResponse:
    player = require_player(request)
    group = managed_group(group_id, viewers.require(request))
    form = ShowPuzzleForm(
        request.POST or None,
        has_a_screen=screens.paired_by(player).exists(),
        initial={"number": progress.todays(None).number},
    )
    if form.is_valid():
        try:
            screen = screen_for(request, player, form.cleaned_data["code"])
        except Refusal as refusal:
            form.add_error("code", refusal.message)
        else:
            puzzle = collection.all_puzzles()[form.cleaned_data["number"] - 1]
            screens.pair(screen, player, screens.Subject(group=group.pk))
            show_on_screens(group, puzzle, [])
            return redirect("group-puzzle", group_id, puzzle.id)
    context = {
        "group": group,
        "form": form,
        "shown": on_screen.current(group),
        "address": links.absolute(request, reverse("tv")),
        "children": _solved_by_each_child(group),
    }
    return render(request, "puzzles/group.html", context)


@deed
def stop_showing(request: HttpRequest, group_id: int) -> HttpResponse:
    clear_screens(managed_group(group_id, viewers.require(request)).pk)
    return redirect("group-puzzles", group_id)


def _table(request: HttpRequest, puzzle: Puzzle, context: dict[str, object]) -> HttpResponse:
    data = puzzle_table.page_data(puzzle, judging.judge(puzzle, []), current_player(request))
    return render(
        request,
        "puzzles/table.html",
        context | {"puzzle": puzzle, "data": data, "idea": IDEAS[puzzle.ideas[0]]},
    )


def _solved_by_each_child(group: Group) -> list[tuple[Player, list[Puzzle]]]:
    solved = defaultdict(set)
    for child, puzzle_id in SolvedPuzzle.objects.filter(player__managed_by=group).values_list(
        "player", "puzzle"
    ):
        solved[child].add(puzzle_id)
    return [
        (child, [each for each in collection.all_puzzles() if each.id in solved[child.pk]])
        for child in group.children.order_by(by_shown_name())
    ]
