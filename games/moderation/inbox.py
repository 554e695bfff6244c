"""All that waits for one adult: reports, appeals, visitors, and news of their children."""

from typing import NamedTuple

from django.db.models import Q, QuerySet, Subquery
from django.utils.translation import ngettext

from games.accounts.viewers import Viewer
from games.groups.models import Membership, Role
from games.matches.actions import join_requests
from games.matches.models import JoinRequest
from games.moderation import impartiality
from games.moderation.deeds import NEWS_BY_GROUP, NEWS_FOR_ADULTS
from games.moderation.models import LogEntry, Report, Sanction


class Inbox(NamedTuple):
    """The oldest of each kind comes first."""

    reports: list[Report]
    appeals: list[Sanction]
    visitors: list[JoinRequest]
    news: list[LogEntry]

    @property
    def size(self) -> int:
        return len(self.reports) + len(self.appeals) + len(self.visitors) + len(self.news)

    @property
    def in_words(self) -> str:
        words = ngettext(
            "%(count)d thing waits in your inbox", "%(count)d things wait in your inbox", self.size
        )
        return words % {"count": self.size}


def of(viewer: Viewer) -> Inbox:
    if not (viewer.moderates or viewer.managed_groups):
        return Inbox([], [], [], [])
    theirs = Q() if viewer.moderates else Q(player__managed_by__in=viewer.managed_groups)
    reports = Report.objects.filter(theirs, resolved_at=None).select_related("player")
    reports = reports.prefetch_related("reporters", "match__seats").order_by("pk")
    appeals = Sanction.objects.filter(theirs, appeal_is_open=True).select_related("player")
    appeals = appeals.prefetch_related("report__reporters", "report__match__seats").order_by("pk")
    deciders = impartiality.Deciders([*reports, *appeals])
    return Inbox(
        [each for each in reports if deciders.may_decide(viewer, each)],
        # Whoever gave a sanction may always take it back.
        [each for each in appeals if each.given_by_id == viewer.pk or deciders.may_decide(viewer, each)],
        list(join_requests.open_to(viewer).filter(is_refused=False)),
        list(_news_for(viewer)),
    )


def mark_news_read(viewer: Viewer, up_to: int) -> None:
    """Only as far as the entry that was on their page."""
    if entry := LogEntry.objects.filter(pk=up_to).first():
        Membership.objects.filter(player=viewer.pk, news_read_at__lt=entry.at).update(news_read_at=entry.at)


def _news_for(adult: Viewer) -> QuerySet[LogEntry]:
    """The earliest mark counts, so that a new group or a new year leaves nothing unread behind."""
    marks = Membership.objects.filter(player=adult.pk, role=Role.MANAGER).order_by("news_read_at")
    children = Membership.objects.filter(group__in=adult.managed_groups, role=Role.CHILD).values("player")
    found = LogEntry.objects.filter(
        Q(player__in=children, deed__in=NEWS_FOR_ADULTS)
        | Q(details__group__in=list(adult.managed_groups), deed__in=NEWS_BY_GROUP),
        at__gt=Subquery(marks.values("news_read_at")[:1]),
    )
    return found.exclude(actor=adult.pk).order_by("at")
