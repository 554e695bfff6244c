"""The guided first game, and slap practice. Neither needs a name until it has been played."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render

from games.accounts.forms.guest_name import NameForm
from games.events import assignments
from games.journey import actions, guided_game, progress
from games.journey.path import GUIDED_GAME, SLAP_PRACTICE, Exercise
from games.journey.stops import STOPS
from games.web.current_player import current_player
from games.web.decorators import get_or_post


@get_or_post
def first_game(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _finish(request, GUIDED_GAME)
    context = {"steps": guided_game.steps(current_player(request)), "form": NameForm(request)}
    return render(request, "journey/first_game.html", context)


@get_or_post
def practice(request: HttpRequest) -> HttpResponse:
    if request.method == "POST":
        return _finish(request, SLAP_PRACTICE)
    return render(request, "journey/practice.html", {"form": NameForm(request)})


def _finish(request: HttpRequest, exercise: Exercise) -> HttpResponse:
    """A newcomer is dealt the first stop at once, since the guided game has just shown its card."""
    form = NameForm(request)
    if (viewer := form.viewer()) is None:
        return render(request, "journey/go_on.html", {"form": form, "exercise": exercise})
    actions.finish_exercise(viewer.player, exercise)
    if (found := assignments.mark_present(viewer)) and found.group_id:
        return redirect("in-lesson")
    following = progress.of(viewer.player).next_step
    if exercise is GUIDED_GAME and following is STOPS["swap"]:
        return redirect("match", actions.begin(viewer, STOPS["swap"]))
    return redirect("journey-stop", following.key)
