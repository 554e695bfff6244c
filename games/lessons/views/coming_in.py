"""A child's way into a lesson."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse
from django.views.decorators.http import require_POST, require_safe

from games.accounts import viewers
from games.accounts.actions import devices
from games.accounts.models import Player, by_shown_name
from games.accounts.viewers import Viewer
from games.accounts.views.who_is_playing import hand_over
from games.events import assignments
from games.lessons.actions import attendance, lessons
from games.lessons.models import Attendance, Lesson
from games.lib.topics import topic
from games.matches.domain.table import MOST_AT_A_DEVICE
from games.matches.models import Seat
from games.web import buttons, code_guesses
from games.web.errors import refusals_as_messages
from games.web.form_keys import browser_id


def tap_name(request: HttpRequest, code: str) -> HttpResponse:
    found = lessons.with_code(code) or _own_lesson(request, code)
    return with_its_code(
        request, code_guesses.require_found(request, viewers.current(request), found, lessons.code_too_old())
    )


def with_its_code(request: HttpRequest, lesson: Lesson) -> HttpResponse:
    """For a page that takes a code, which has checked it."""
    viewer, browser = viewers.current(request), browser_id(request)
    if viewer and lesson.attendances.filter(child=viewer.pk, is_let_in=True).exists():
        found = assignments.mark_present(viewer)
        if "another" not in request.GET or not (found and _has_room(found)):
            return redirect("in-lesson")
    if request.method == "POST":
        with refusals_as_messages(request):
            child = buttons.number(request, "child")
            on_the_device = {each.pk for each in devices.players(request)}
            # After the first deal, or the code's ten minutes, nobody is watching the names come in.
            is_watched = lesson.valid_code is not None and not lesson.has_dealt
            claimed = attendance.claim(
                lesson,
                child,
                browser,
                device=viewer.device if viewer else "",
                is_trusted=is_watched or child in on_the_device,
            )
            if claimed.is_let_in:
                devices.log_in(request, claimed.child)
            elif "another" in request.GET:
                return redirect(reverse("in-lesson", query={"asking": "yes"}))
            return redirect("in-lesson")
    context = {"lesson": lesson, "children": attendance.unclaimed(lesson, browser)}
    return render(request, "lessons/tap_name.html", context)


@require_safe
def wait(request: HttpRequest) -> HttpResponse:
    """Sends a child to their table, or has them wait: for a deal, or to be let in."""
    viewer = viewers.current(request)
    found = viewer and assignments.mark_present(viewer)
    claimed = None if found and "asking" not in request.GET else attendance.claimed_by(browser_id(request))
    if claimed:
        if not claimed.is_let_in:
            context: dict[str, object] = {"asked": claimed, "topics": [topic("entry", claimed.child_id)]}
            return render(request, "lessons/ask_to_come_in.html", context)
        return hand_over(request, claimed.child, reverse("come-in"))
    if following := _who_should_have_the_tablet(request, found or None):
        return hand_over(request, following.player, reverse("switch-player"), request.path)
    if found and (found.url == request.path or found.must_learn):  # Only scripts can play the guided game.
        companions = Player.objects.filter(pk__in=found.companions).order_by(by_shown_name())
        context = {"assignment": found, "companions": companions, "has_room": _has_room(found)}
        return render(request, "lessons/wait.html", context)
    return redirect(found.url if found else "home")


@require_POST
def come_in(request: HttpRequest) -> HttpResponse:
    """Logs in the child whose name this browser tapped, once the adult has let them in."""
    if (claimed := attendance.claimed_by(browser_id(request))) and claimed.is_let_in:
        devices.log_in(request, claimed.child)
    return redirect("in-lesson")


@require_safe
def another_child(request: HttpRequest) -> HttpResponse:
    """A child who is in the lesson need not type its code again for the next one at their tablet."""
    found = (viewer := viewers.current(request)) and assignments.mark_present(viewer)
    lesson = lessons.running(found.group_id) if found else None
    if lesson is None:
        return redirect("enter-code")
    return redirect(reverse("tap-name", args=[lesson.code], query={"another": "yes"}))


def _own_lesson(request: HttpRequest, code: str) -> Lesson | None:
    """A tablet that is in the lesson can ask for another child after the code has lapsed."""
    attended = Lesson.objects.filter(attendances__child=request.user.pk or 0, attendances__is_let_in=True)
    return attended.filter(code=code, ended_at=None).first() if request.user.is_authenticated else None


def _who_should_have_the_tablet(request: HttpRequest, found: assignments.Assignment | None) -> Viewer | None:
    """Whoever is at a table, before a latecomer or a child who sits this deal out.

    If the current player has been logged out, any other child of the lesson carries on.
    """
    if request.user.is_authenticated and not (found and found.companions):
        return None
    children = {each.pk: each for each in devices.viewers_at(request) if each.player.is_child}
    in_a_lesson = Attendance.objects.filter(child__in=children, is_let_in=True, lesson__ended_at=None)
    if found and not found.must_learn and (learner := _next_to_learn(found)):
        return children.get(learner)
    attending = list(in_a_lesson.order_by("pk").values_list("child", flat=True))
    seats = Seat.objects.filter(
        player__in=attending, is_open=True, match__event__isnull=False, match__pace="live"
    )
    playing = [each for each in seats.values_list("player", flat=True) if each]
    if request.user.pk in playing:
        return None
    return next((children[each] for each in playing or (() if found else attending)), None)


def _next_to_learn(found: assignments.Assignment) -> int | None:
    """The children at one tablet go through the guided game in turn."""
    lesson = lessons.running(found.group_id)
    if lesson is None or lesson.learning_since is None:
        return None
    return min(set(found.companions) - lesson.have_learnt(), default=None)


def _has_room(found: assignments.Assignment) -> bool:
    """In a tournament they take turns, so they need not fit round one screen."""
    return 1 + len(found.companions) < (devices.MOST_PLAYERS if found.tournament_id else MOST_AT_A_DEVICE)
