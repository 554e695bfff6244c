"""Each predicate of an `access` module agrees with the queryset beside it, on sites made at random."""

import random

import pytest
from django.utils import timezone

from games.accounts import access as accounts
from games.accounts import viewers
from games.accounts.models import Device, Player
from games.groups.models import Group, Role
from games.matches import access as matches
from games.matches.domain import codes
from games.matches.domain.policy import Policy
from games.matches.domain.table import Options, Seat, Table
from games.matches.storage import repository
from games.tournaments import access as events
from games.tournaments.models import Tournament

pytestmark = [pytest.mark.django_db, pytest.mark.parametrize("seed", range(6))]


@pytest.fixture
def chance(seed):
    return random.Random(seed)


@pytest.fixture
def groups():
    return [Group.objects.create(name=name) for name in ("One", "Two")]


@pytest.fixture
def players(chance, groups):
    """A moderator, adults, guests and children, spread over the groups and a few devices."""
    kinds = [
        {"is_staff": True},
        *[{}] * 4,
        *[{"is_guest": True}] * 5,
        *({"managed_by": each} for each in groups * 2),
    ]
    made = [Player.objects.create_user(f"Player {number}", **kind) for number, kind in enumerate(kinds)]
    devices = [Device.objects.create() for _ in range(5)]
    for player in made:
        if player.is_child:
            player.memberships.create(group=player.managed_by, role=Role.CHILD)
        for group in chance.sample(groups, 0 if player.is_child else chance.randrange(3)):
            role = Role.ADULT if player.is_guest else chance.choice([Role.ADULT, Role.MANAGER])
            player.memberships.create(group=group, role=role)
        logged_out_at = chance.choice([None, None, None, timezone.now()])
        player.logins.create(device=chance.choice(devices), logged_out_at=logged_out_at)
    family_tablet = Device.objects.create()
    for player in (made[5], made[-1]):
        player.logins.create(device=family_tablet)
    return made


@pytest.fixture
def everyone(players):
    return viewers.of_each([each.pk for each in players])


def any_table(chance, players, groups):
    now, has_ended = timezone.now(), chance.random() < 0.3
    seats = [
        Seat(each.pk, "", "fox", left_at=chance.choice([None, None, 0])) for each in chance.sample(players, 3)
    ]
    return Table(
        id=codes.new_id(),
        code=codes.new_code(),
        options=Options(visibility=chance.choice(["private", "group", "public"])),
        seats=tuple(seats),
        owner=chance.choice(players).pk,
        host=None,
        status="abandoned" if has_ended else "waiting",
        revision=1,
        created_at=now,
        touched_at=now,
        waiting_since=now,
        ended_at=now if has_ended else None,
        group=chance.choice([None, *(each.pk for each in groups)]),
        policy=Policy(owner_may_watch=chance.random() < 0.3),
        watchers=tuple(each.pk for each in chance.sample(players, 5)),
        removed=tuple(each.pk for each in chance.sample(players, 3)),
    )


def agree(predicate, listing, readers, things, key=lambda each: each.pk):
    answers = set()
    for viewer in readers:
        allowed = {key(each) for each in things if predicate(viewer, each)}
        assert allowed == set(listing(viewer).values_list("pk", flat=True)), viewer
        answers.add(frozenset(allowed))
    assert len(answers) > 2  # Or the site was too plain to tell anything.


def test_who_may_know_of_whom(everyone, players):
    agree(accounts.may_know, accounts.known_players, [None, *everyone], players)


def test_who_may_see_a_match_and_whose_lobby_lists_it(everyone, players, groups, chance):
    repository.insert_tables(tables := [any_table(chance, players, groups) for _ in range(80)])

    agree(matches.may_see, matches.visible_matches, [None, *everyone], tables, lambda each: each.id)
    agree(matches.is_listed_for, matches.listed_matches, [None, *everyone], tables, lambda each: each.id)


def test_whose_list_has_a_tournament(everyone, players, groups, chance):
    for number in range(12):
        tournament = Tournament.objects.create(
            key=number,
            code=number,
            rounds=1,
            organiser=chance.choice(players),
            group=chance.choice([None, None, *groups]),
        )
        for player in chance.sample(players, 4):
            tournament.entries.create(player=player, withdrawn_by=chance.choice(["", "player", "organiser"]))

    agree(events.is_listed_for, events.listed_tournaments, everyone, Tournament.objects.all())
