"""The path through the puzzles, a puzzle's table, and a group's page of them."""

import json
from collections import defaultdict
from itertools import groupby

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


@require_safe
def show_path(request: HttpRequest) -> HttpResponse:
    solved, idea = progress.solved_by(current_player(request)), request.GET.get("idea")
    listed = [each for each in collection.all_puzzles() if idea in each.ideas] or collection.all_puzzles()
    grades = [(grade, list(puzzles)) for grade, puzzles in groupby(listed, lambda each: each.grade)]
    context = {
        "grades": [(grade, puzzles, sum(each.id in solved for each in puzzles)) for grade, puzzles in grades],
        "solved": solved,
        "next": next((each for each in listed if each.id not in solved), None),
        "today": collection.todays(),
        "ideas": IDEAS,
        "idea": idea if idea in IDEAS else None,
    }
    return render(request, "puzzles/path.html", context)


@get_or_post
@ensure_csrf_cookie
def play(request: HttpRequest, puzzle_id: str) -> HttpResponse:
    """Sending the solution keeps it, under a new guest's name if need be, and leads to the next puzzle."""
    puzzle, form = collection.find(puzzle_id), NameForm(request)
    if request.method != "POST":
        return _table(request, puzzle, {"form": form})
    asked = SolutionForm.read(request.POST)
    actions = asked["actions"]
    require_solution(puzzle, actions)
    if (viewer := form.viewer()) is None:
        return render(request, "puzzles/keep.html", {"form": form, "actions": json.dumps(actions)})
    player = viewer.player
    record_solution(player, puzzle, actions)
    if asked["then"]:
        return redirect(asked["then"])
    # The day's puzzle may be far ahead of where the player is on the path.
    is_todays = puzzle == collection.todays()
    following = progress.next_unsolved(progress.solved_by(player), 0 if is_todays else puzzle.number)
    return redirect("puzzle", following.id) if following else redirect("puzzles")


@require_safe
@ensure_csrf_cookie
@login_required
def play_for_a_group(request: HttpRequest, group_id: int, puzzle_id: str) -> HttpResponse:
    group, puzzle = managed_group(group_id, viewers.require(request)), collection.find(puzzle_id)
    return _table(request, puzzle, {"group": group, "following": progress.next_unsolved((), puzzle.number)})


@get_or_post
@login_required
def group_puzzles(request: HttpRequest, group_id: int) -> HttpResponse:
    player, today = require_player(request), collection.todays()
    group = managed_group(group_id, viewers.require(request))
    form = ShowPuzzleForm(
        request.POST or None,
        has_a_screen=screens.paired_by(player).exists(),
        initial={"number": today.number},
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
        "today": today,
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
