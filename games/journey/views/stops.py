"""The journey's map, a stop's page, and the prizes."""

from django.http import Http404, HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.accounts.avatars import CAST_NAMES, Face
from games.accounts.forms.guest_name import NameForm
from games.journey import actions, prizes, progress
from games.journey.cast import CAST_LINES
from games.journey.path import PLACES, STEPS, Exercise
from games.results.badges import BADGES
from games.results.models import Standing
from games.web import buttons
from games.web.current_player import current_player
from games.web.decorators import get_or_post


@require_safe
def show_map(request: HttpRequest) -> HttpResponse:
    so_far = progress.of(current_player(request))
    places = [
        (
            place,
            [
                (step, so_far.is_open(step), so_far.has_passed(step), so_far.stars_at(step))
                for step in place.steps
            ],
        )
        for place in PLACES
    ]
    context = {"places": places, "here": so_far.next_step, "reward": prizes.Reward(so_far.total)}
    return render(request, "journey/map.html", context)


@get_or_post
def show_stop(request: HttpRequest, key: str) -> HttpResponse:
    if key not in STEPS:
        raise Http404
    stop, player = STEPS[key], current_player(request)
    so_far = progress.of(player)
    if not so_far.is_open(stop):  # As after Back, once another child has the tablet.
        return redirect("journey")
    if isinstance(stop, Exercise):
        return _to_the_exercise(request, stop, so_far)
    form = NameForm(request)
    if playing := form.viewer():
        return redirect("match", actions.begin(playing, stop))
    context = {
        "stop": stop,
        "form": form,
        "stars": so_far.stars[key],
        "opponents": [(face, CAST_NAMES[face], CAST_LINES[face].habit) for face in stop.opponents],
        "is_unfinished": player and actions.unfinished(player, stop),
    }
    return render(request, "journey/stop.html", context)


def _to_the_exercise(request: HttpRequest, exercise: Exercise, so_far: progress.Progress) -> HttpResponse:
    """Each puzzle of a set leads back here, for the next one or for the stop after them."""
    if exercise.page:
        return redirect(exercise.page)
    unsolved = [each for each in exercise.puzzles if each not in so_far.puzzles]
    if "solved" in request.GET and not unsolved:
        return redirect("journey-stop", so_far.next_step.key)
    return redirect(reverse("puzzle", args=[(unsolved or exercise.puzzles)[0]], query={"stop": exercise.key}))


@require_POST
def wear_prize(request: HttpRequest) -> HttpResponse:
    fields = {prize.key: prize.field for prize in prizes.PRIZES}
    key = buttons.choice(request, "prize", fields)
    if player := current_player(request):
        actions.wear_prize(player, key)
    return redirect(reverse("prizes", fragment=fields[key]))


@require_POST
def stop_wearing(request: HttpRequest) -> HttpResponse:
    field = buttons.choice(request, "field", ("card_back", "table_color"))
    if player := current_player(request):
        actions.stop_wearing(player, field)
    return redirect(reverse("prizes", fragment=field))


@require_safe
def show_prizes(request: HttpRequest) -> HttpResponse:
    player = current_player(request)
    shelves = [
        (field, [prize for prize in prizes.PRIZES if prize.field == field], worn)
        for field, worn in (
            ("card_back", player and player.card_back),
            ("table_color", player and player.table_color),
            ("avatar", player and Face.read(player.avatar).animal),
        )
    ]
    earned = (
        Standing.objects.filter(player=request.user.pk or 0).values_list("badges", flat=True).first() or ()
    )
    context = {
        "shelves": shelves,
        "reward": prizes.Reward(progress.of(player).total),
        "badges": [(badge, name in earned) for name, badge in BADGES.items()],
    }
    return render(request, "journey/prizes.html", context)
