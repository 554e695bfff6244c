"""A child's way into a lesson."""

from django.http import HttpRequest, HttpResponse
from django.shortcuts import redirect, render
from django.urls import reverse

from games.accounts import devices, door, rate_limits, viewers
from games.accounts.models import Player, by_shown_name
from games.accounts.viewers import Viewer
from games.events import attendance, lessons, whereabouts
from games.events.models import Attendance, Lesson
from games.lib.topics import topic
from games.matches.domain.table import MOST_AT_A_DEVICE
from games.matches.models import Seat
from games.web import code_guesses
from games.web.errors import refusals_as_messages
from games.web.form_keys import browser_id
from games.web.forms.lessons import ChildsNameForm


def tap_name(request: HttpRequest, code: str) -> HttpResponse:
    with rate_limits.counting_failures(*code_guesses.limits_for(request, viewers.current(request))):
        lesson = lessons.with_code(code) or _own_lesson(request, code)
        if lesson is None:
            raise lessons.code_too_old()
    door.let_through(request)
    viewer, browser = viewers.current(request), browser_id(request)
    if viewer and lesson.attendances.filter(child=viewer.pk, is_let_in=True).exists():
        found = whereabouts.check_in(viewer)
        if "another" not in request.GET or not (found and _has_room(found)):
            return redirect("in-lesson")
    if request.method == "POST":
        with refusals_as_messages(request):
            child = ChildsNameForm.read(request.POST)["child"]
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
    context = {"group": lesson.group, "children": attendance.unclaimed(lesson, browser)}
    return render(request, "groups/tap_name.html", context)


def wait(request: HttpRequest) -> HttpResponse:
    """Sends a child to their table, or has them wait: for a deal, or to be let in."""
    viewer = viewers.current(request)
    found = viewer and whereabouts.check_in(viewer)
    claimed = None if found and "asking" not in request.GET else attendance.claimed_by(browser_id(request))
    if claimed:
        if not claimed.is_let_in:
            context: dict[str, object] = {"asked": claimed, "topics": [topic("entry", claimed.child_id)]}
            return render(request, "groups/ask_to_come_in.html", context)
        devices.log_in(request, claimed.child)
        found = whereabouts.check_in(viewers.require(request))
    if following := _who_should_have_the_tablet(request, found or None):
        devices.switch(request, following)
        return redirect("in-lesson")
    if found and found.place == request.path:
        companions = Player.objects.filter(pk__in=found.companions).order_by(by_shown_name())
        context = {"whereabouts": found, "companions": companions, "has_room": _has_room(found)}
        return render(request, "groups/wait.html", context)
    return redirect(found.place if found else "home")


def another_child(request: HttpRequest) -> HttpResponse:
    """A child who is in the lesson need not type its code again for the next one at their tablet."""
    found = (viewer := viewers.current(request)) and whereabouts.check_in(viewer)
    lesson = lessons.running(found.group_id) if found else None
    if lesson is None:
        return redirect("enter-code")
    return redirect(reverse("tap-name", args=[lesson.code], query={"another": "yes"}))


def _own_lesson(request: HttpRequest, code: str) -> Lesson | None:
    """A tablet that is in the lesson can ask for another child after the code has lapsed."""
    attended = Lesson.objects.filter(attendances__child=request.user.pk or 0, attendances__is_let_in=True)
    return attended.filter(code=code, ended_at=None).first() if request.user.is_authenticated else None


def _who_should_have_the_tablet(request: HttpRequest, found: whereabouts.Whereabouts | None) -> Viewer | None:
    """Whoever is at a table, before a latecomer or a child who sits this deal out.

    If the current player has been logged out, any other child of the lesson carries on.
    """
    if request.user.is_authenticated and not (found and found.companions):
        return None
    children = {each.pk: each for each in devices.viewers_at(request) if each.player.is_child}
    in_a_lesson = Attendance.objects.filter(child__in=children, is_let_in=True, lesson__ended_at=None)
    attending = list(in_a_lesson.order_by("pk").values_list("child", flat=True))
    seats = Seat.objects.filter(
        player__in=attending, is_open=True, match__event__isnull=False, match__pace="live"
    )
    playing = [each for each in seats.values_list("player", flat=True) if each]
    if request.user.pk in playing:
        return None
    return next((children[each] for each in playing or (() if found else attending)), None)


def _has_room(found: whereabouts.Whereabouts) -> bool:
    """In a tournament they take turns, so they need not fit round one screen."""
    return 1 + len(found.companions) < (devices.MOST_PLAYERS if found.tournament_id else MOST_AT_A_DEVICE)


def place(request: HttpRequest) -> HttpResponse:
    """A released address, for programs that poll. Pages are told by their subscription."""
    found = (viewer := viewers.current(request)) and whereabouts.check_in(viewer)
    return HttpResponse(found.place if found else "/", content_type="text/plain")
