"""Pairing a big screen, and how long that lasts."""

import secrets
from collections.abc import Sequence
from datetime import timedelta
from typing import NamedTuple

from django.db import transaction
from django.db.models import Q, QuerySet
from django.utils import timezone
from django.utils.translation import gettext as _

from games.accounts import rate_limits
from games.accounts.models import Player
from games.accounts.viewers import Viewer
from games.lib import random_tokens, readable_codes, topics
from games.lib.bridge import in_thread
from games.lib.refusals import Refusal
from games.matches.domain.table import Table
from games.matches.models import Match
from games.matches.runtime.coordinator import coordinator, no_such_match
from games.puzzles.actions import clear_screens
from games.screens import access
from games.screens.models import Screen
from games.tournaments import access as tournament_access

TOKEN_PREFIX = "screen."  # No player's token has a dot.
CODE_LASTS = timedelta(minutes=15)
KEPT_AFTER_PLAY = timedelta(minutes=10)  # Time to see the winner, and to agree on a rematch.
KEPT_BEFORE_A_LESSON = timedelta(hours=1)
UNUSED_KEPT_FOR = timedelta(days=2)


class Subject(NamedTuple):
    """What a screen shows. One of these is set."""

    match: Match | None = None
    group: int | None = None
    tournament: int | None = None


def create(address: str) -> tuple[Screen, str]:
    """With its token, of which only the hash is kept."""
    rate_limits.spend(rate_limits.SCREENS_PER_ADDRESS, address)
    token = TOKEN_PREFIX + secrets.token_urlsafe(32)
    screen = Screen(digest=random_tokens.digest(token))
    _reset(screen)
    return screen, token


def with_token(token: str) -> Screen | None:
    """Finds the screen, moves it on to any rematch, and replaces a pairing or a code that has lapsed."""
    screen = (
        Screen.objects.filter(digest=random_tokens.digest(token)).select_related("paired_by", "match").first()
    )
    if screen is None:
        return None
    if screen.match and (rematch := _latest_rematch(screen, screen.match)) != screen.match:
        screen.match = rematch
        screen.save(update_fields=["match"])
    if seconds_left(screen) <= 0:
        _reset(screen)
    return screen


def seconds_left(screen: Screen) -> float:
    """Until its code or its pairing lapses, if nothing else happens."""
    now = timezone.now()
    if not (screen.match or screen.group_id or screen.tournament):
        return (screen.code_expires_at - now).total_seconds()
    if (pairer := access.pairer_of(screen)) is None:
        return 0
    if screen.match:
        since = max(screen.match.ended_at or now, screen.paired_at)
        return (
            (since + KEPT_AFTER_PLAY - now).total_seconds()
            if access.may_pair_with(pairer, screen.match)
            else 0
        )
    if tournament := screen.tournament:
        since = max(tournament.ended_at or now, screen.paired_at)
        return (
            (since + KEPT_AFTER_PLAY - now).total_seconds()
            if tournament_access.may_show(pairer, tournament)
            else 0
        )
    if not (screen.group and pairer.manages(screen.group_id)):
        return 0
    lesson = screen.group.lessons.exclude(ended_at__lt=screen.paired_at).order_by("began_at").first()
    until = (lesson.ended_at or now) + KEPT_AFTER_PLAY if lesson else screen.paired_at + KEPT_BEFORE_A_LESSON
    return (until - now).total_seconds()


def with_code(typed: str, player: Player) -> Screen:
    """Whoever has just paired it can use the code again, so a repeated request does no harm."""
    free = Q(match=None, group=None, tournament=None) | Q(paired_by=player)
    found = Screen.objects.filter(free, code=readable_codes.read(typed), code_expires_at__gt=timezone.now())
    if screen := found.first():
        return screen
    raise Refusal("not_found", _("No screen has that code. Check it and try again."))


def paired_by(player: Player) -> QuerySet[Screen]:
    """The latest comes last."""
    return player.screens.exclude(match=None, group=None, tournament=None).order_by("paired_at")


def choose(viewer: Viewer, match_id: str | None, group: int | None, tournament: str | None) -> Subject:
    """What to pair a screen with, if the player may show it."""
    if tournament is not None:
        return _choose_tournament(viewer, tournament)
    if group is not None:
        if not viewer.manages(group):
            raise Refusal(
                "forbidden" if group in viewer.groups else "not_found", _("There is no such group.")
            )
        return Subject(group=group)
    match = Match.objects.filter(pk=(match_id or "").replace("\0", "")).first()
    if match is None or not access.may_pair_with(viewer, match):
        raise no_such_match()
    return Subject(match)


def _choose_tournament(viewer: Viewer, key: str) -> Subject:
    tournament = tournament_access.find_tournament(viewer, key)
    if not tournament_access.may_show(viewer, tournament):
        raise Refusal("forbidden", _("Only its organiser and its players can do that."))
    return Subject(tournament=tournament.pk)


@transaction.atomic
def pair(screen: Screen, player: Player, subject: Subject) -> None:
    screen.paired_by, screen.paired_at = player, timezone.now()
    screen.match, screen.group_id, screen.tournament_id = subject
    screen.save()
    if subject.group:
        clear_screens(subject.group)
    topics.publish(topics.topic("screen", screen.pk))


def unpair(player: Player, screen_id: int) -> None:
    for screen in player.screens.filter(pk=screen_id):
        _reset(screen)


async def table_for(screen: Screen, match_id: str, *, version: int = 0) -> Table:
    table = await coordinator().table(match_id, version=version)
    if not access.may_show(screen, await in_thread(access.pairer_of, screen), table):
        raise no_such_match()
    return table


async def table_for_token(token: str, match_id: str) -> tuple[Screen, Table]:
    screen = await in_thread(with_token, token)
    if screen is None:
        raise no_such_match()
    return screen, await table_for(screen, match_id)


def delete_unused() -> None:
    long_ago = timezone.now() - UNUSED_KEPT_FOR
    Screen.objects.filter(paired_at__lt=long_ago, code_expires_at__lt=long_ago).exclude(
        match__status="playing"
    ).delete()


def unpair_all(players: Sequence[Player]) -> None:
    for screen in Screen.objects.filter(paired_by__in=players):
        _reset(screen)


def _latest_rematch(screen: Screen, match: Match) -> Match:
    """A rematch that was left before its deal leads nowhere: the next is opened from the match before."""
    pairer = access.pairer_of(screen) if match.rematch or match.rematch_of else None
    if pairer is None:
        return match
    if match.started_at is None and not _is_worth_following(pairer, match):
        match = Match.objects.filter(pk=match.rematch_of).first() or match
    while match.rematch:
        rematch = Match.objects.filter(pk=match.rematch).first()
        if rematch is None or not _is_worth_following(pairer, rematch):
            break
        match = rematch
    return match


def _is_worth_following(pairer: Viewer, rematch: Match) -> bool:
    has_closed_undealt = rematch.ended_at is not None and rematch.started_at is None
    return not has_closed_undealt and access.may_pair_with(pairer, rematch)


@transaction.atomic
def _reset(screen: Screen) -> None:
    codes = iter(lambda: readable_codes.draw(6), None)
    screen.code = next(code for code in codes if not Screen.objects.filter(code=code).exists())
    screen.code_expires_at = timezone.now() + CODE_LASTS
    screen.paired_by = screen.match = screen.group = screen.tournament = None
    screen.save()
    topics.publish(topics.topic("screen", screen.pk))
