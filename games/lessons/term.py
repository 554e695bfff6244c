"""A term at a glance: who came to each lesson and played, their stars, and the ideas that they have."""

from collections import Counter
from collections.abc import Iterable
from datetime import date, datetime, time
from typing import NamedTuple

from django.db.models import Max, Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts.models import Player, by_shown_name
from games.events import workbooks
from games.groups.models import Group
from games.journey import progress as journey
from games.lessons.models import Attendance, Lesson
from games.matches.models import Seat
from games.puzzles import progress as puzzles
from games.puzzles.ideas import IDEAS


class Visit(NamedTuple):
    lesson: Lesson
    came: bool
    matches: int  # Those that they really played.


class Row(NamedTuple):
    child: Player
    visits: list[Visit]
    stars: int  # From wherever they played, and whenever.
    puzzles: int
    ideas: list[str]

    @property
    def came(self) -> int:
        return sum(each.came for each in self.visits)

    @property
    def matches(self) -> int:
        return sum(each.matches for each in self.visits)


class Term(NamedTuple):
    since: date
    lessons: list[Lesson]
    rows: list[Row]


def latest_began_on(group: Group) -> date:
    """The term of its last lesson, so that the page is not empty in the holidays."""
    return group.term_of(timezone.localdate(group.lessons.aggregate(last=Max("began_at"))["last"]))


def of_a_group(group: Group, since: date, until: datetime | None = None) -> Term:
    """It also lists those who came to its lessons and have moved on since."""
    lessons = group.lessons.filter(began_at__lte=until or timezone.now())
    came = Attendance.objects.filter(lesson__group=group, lesson__began_at__date__gte=since, is_let_in=True)
    listed = Q(managed_by=group) | Q(pk__in=came.values("child"))
    return _term(since, lessons, Player.objects.filter(listed).order_by(by_shown_name()))


def of_a_child(child: Player, since: date) -> Term:
    """With any lessons that they had in another group, and none that ended before they had an account."""
    theirs = (Q(group=child.managed_by_id) & ~Q(ended_at__lt=child.date_joined)) | Q(
        pk__in=child.attendances.values("lesson")
    )
    return _term(since, Lesson.objects.filter(theirs), [child])


def sheet(term: Term) -> list[workbooks.Row]:
    """A lesson's cell has the matches played, and is empty for a child who did not come."""
    days = [f"{timezone.localtime(each.began_at):%Y-%m-%d %H:%M}" for each in term.lessons]
    rows: list[workbooks.Row] = [[_("Name"), *days, _("Lessons"), _("Stars"), _("Puzzles"), _("Ideas")]]
    for row in term.rows:
        played = [each.matches if each.came else None for each in row.visits]
        rows.append([row.child.shown_name, *played, row.came, row.stars, row.puzzles, ", ".join(row.ideas)])
    return rows


def _term(since: date, lessons: QuerySet[Lesson], children: Iterable[Player]) -> Term:
    """A lesson that nobody came to was only opened and closed, and is left out."""
    start = datetime.combine(since, time(), timezone.get_current_timezone())
    found, children = list(lessons.filter(began_at__gte=start).order_by("began_at")), list(children)
    came = set(Attendance.objects.filter(lesson__in=found, is_let_in=True).values_list("lesson", "child"))
    played = _matches_played(found, children, start)
    came.update(played)  # A child who logs out has no attendance any more.
    held = {lesson for lesson, _child in came}
    found = [each for each in found if each.pk in held]
    so_far = journey.of_each([each.pk for each in children])
    rows = [
        Row(
            child,
            [Visit(each, (each.pk, child.pk) in came, played[each.pk, child.pk]) for each in found],
            so_far[child.pk].total,
            len(so_far[child.pk].puzzles),
            [str(IDEAS[idea].title) for idea in puzzles.ideas_shown(so_far[child.pk].puzzles)],
        )
        for child in children
    ]
    return Term(since, found, rows)


def _matches_played(
    lessons: list[Lesson], children: list[Player], start: datetime
) -> Counter[tuple[int, int]]:
    """By lesson and child."""
    seats = Seat.objects.filter(
        player__in=children, match_created_at__gte=start, points__isnull=False, match__void=False
    )
    return Counter(
        (lesson.pk, child)
        for child, group, dealt_at in seats.values_list("player", "match__group", "match_created_at")
        for lesson in lessons
        if lesson.group_id == group and lesson.began_at <= dealt_at <= (lesson.ended_at or dealt_at)
    )
