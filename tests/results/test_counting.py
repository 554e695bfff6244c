"""Counting and reading results, in this process, against a real Postgres."""

import gc
import threading
import weakref
from datetime import timedelta
from importlib import import_module

import msgspec
import psycopg
import pytest
from django.apps import apps
from django.db import connection
from django.db.models import F
from django.utils import timezone
from msgspec.structs import replace

from games.accounts import viewers
from games.accounts.models import Player
from games.events.models import Event
from games.lib.database import connection_parameters, query
from games.matches.domain import codes
from games.matches.models import Match, Seat
from games.matches.storage import repository, serialization
from games.results import counting, history, outcomes
from games.results.models import CountingRules, Outcome, Rivalry, Standing
from tests.support.forms import PASSWORD
from tests.support.tables import Sitting

pytestmark = pytest.mark.usefixtures("transactional_db")


@pytest.fixture
def players():
    counting.recount_after_an_upgrade()  # As a site does when it first starts.
    return [Player.objects.create_user(name) for name in ("Ani", "Davit", "Nare")]


def store_a_win(winner, loser, *, minutes_ago, event=None, how=lambda sitting: sitting.play(0, "red")):
    sitting = Sitting.dealt("red", ["red", "green"], rated=True)
    how(sitting)
    seats = tuple(
        replace(seat, player=player.pk)
        for seat, player in zip(sitting.table.seats, (winner, loser), strict=True)
    )
    when = timezone.now() - timedelta(minutes=minutes_ago)
    table = sitting.table.replace(
        id=codes.new_id(),
        seats=seats,
        owner=None,
        host=None,
        revision=1,
        created_at=when,
        ended_at=when,
        event=event,
    )
    with connection.cursor() as cursor:
        new = serialization.changed_rows(None, table)
        cursor.execute(
            repository._save_statement(frozenset(new)), {"rows": msgspec.json.encode(new).decode()}
        )
    return table


def figures():
    return [
        list(Standing.objects.order_by("player").values()),
        list(
            Rivalry.objects.order_by("player", "opponent").values(
                "player", "opponent", "matches", "wins", "losses"
            )
        ),
        list(Outcome.objects.order_by("ended_at", "seat").values()),
    ]


def test_each_match_counts_once_when_two_count_together_after_a_crash(players, monkeypatch):
    tables = [store_a_win(*players[:2], minutes_ago=minutes) for minutes in (3, 2, 1)]
    with monkeypatch.context() as crash:
        crash.setattr(counting, "_PACK_RECEIPTS", "SELECT 1 / 0, %s")
        with pytest.raises(Exception, match="division by zero"):
            counting.count_ended()

    threads = [
        threading.Thread(target=lambda: (counting.count_ended(), connection.close())) for _ in range(4)
    ]
    for thread in threads:
        thread.start()
    for thread in threads:
        thread.join()

    assert list(Standing.objects.order_by("player").values_list("matches", "wins")) == [(3, 3), (3, 0)]
    assert repository.load_tables([tables[0].id])[0].receipts == tables[0].receipts != frozenset()


def test_a_match_that_turns_up_late_takes_its_place_and_a_rebuild_gives_the_same_figures(players):
    ani, davit, nare = players
    store_a_win(ani, davit, minutes_ago=1)
    store_a_win(nare, ani, minutes_ago=2)
    counting.count_ended()
    store_a_win(davit, ani, minutes_ago=3)
    counting.count_ended()
    before = figures()
    assert Standing.objects.get(player=ani).streak == 1

    nare.seats.update(player=None, bot_avatar="mouse")
    nare.delete()
    Standing.objects.update(wins=99, mu=0)
    Outcome.objects.update(won=False, rating=0)
    counting.rebuild()

    assert figures() == before


@pytest.mark.parametrize(
    ("path", "queries"),
    [("/matches/", 6), ("/players/Ani/", 11), ("/leaderboard/", 6), ("/api/v1/matches", 3)],
)
def test_a_page_takes_the_same_few_queries_however_much_it_shows(players, client, monkeypatch, path, queries):
    players[0].set_password(PASSWORD)
    players[0].save()
    client.post("/accounts/login/", {"login": players[0].name, "password": PASSWORD})
    made, execute = [], psycopg.Cursor.execute  # Django's own count would miss the prepared ones.
    monkeypatch.setattr(
        psycopg.Cursor,
        "execute",
        lambda *given, **options: made.append(given[1]) or execute(*given, **options),
    )
    for count in (5, 20):
        for minutes in range(count):
            store_a_win(players[0], players[1 + minutes % 2], minutes_ago=1 + minutes)
        counting.count_ended()

        made.clear()
        assert client.get(path).status_code == 200
        assert len([each for each in made if each]) == queries


def test_a_page_of_history_is_freed_without_the_collector(players):
    """Or a long export would keep every page until the next full collection."""
    store_a_win(*players[:2], minutes_ago=1)
    gc.disable()
    try:
        [mine] = history.page(players[0], viewers.of(players[0]), history.Filters()).seats
        assert [seat.name for seat in mine.opponents] == ["Davit"]
        left = [weakref.ref(each) for each in (mine, mine.match, *mine.opponents)]
        del mine
        assert [each() for each in left] == [None] * 3
    finally:
        gc.enable()


@pytest.mark.parametrize("bug", [TypeError, KeyError, ValueError])
def test_a_bug_in_counting_loses_no_result(players, monkeypatch, caplog, bug):
    unlucky, _ = store_a_win(*players[:2], minutes_ago=2), store_a_win(*players[:2], minutes_ago=1)
    work_out = outcomes.of

    def with_a_bug(table):
        if table.id == unlucky.id:
            raise bug
        return work_out(table)

    with monkeypatch.context() as buggy:
        buggy.setattr(outcomes, "of", with_a_bug)
        buggy.setattr(counting, "_failed", {}, raising=False)  # The restart that brings the fix empties it.
        counting.count_ended()
        counting.count_ended()
        assert Standing.objects.get(player=players[0]).wins == 1
        assert [record.match for record in caplog.records] == [unlucky.id]
    counting.count_ended()
    assert Standing.objects.get(player=players[0]).wins == 2

    monkeypatch.setattr(outcomes, "of", with_a_bug)
    counting.rebuild()
    assert Standing.objects.get(player=players[0]).wins == 2


def test_a_locked_row_keeps_no_other_result_from_being_counted(players):
    locked, free = store_a_win(*players[:2], minutes_ago=2), store_a_win(*players[:2], minutes_ago=1)

    with psycopg.connect(
        **connection_parameters(), options="-c idle_in_transaction_session_timeout=5s"
    ) as other:
        other.execute("SELECT FROM matches_match WHERE id = %s FOR UPDATE", [locked.id])
        counting.count_ended()

        assert set(Outcome.objects.values_list("match", flat=True)) == {free.id}


def test_what_follows_a_match_runs_outside_the_results_lock_and_again_if_it_fails(players, monkeypatch):
    event = Event.objects.create()
    unlucky, _ = [store_a_win(*players[:2], minutes_ago=minutes, event=event.pk) for minutes in (2, 1)]
    failing, locks_held = {unlucky.id}, []

    def count_a_round(table):
        locks_held.extend(
            query("SELECT 1 FROM pg_locks WHERE locktype = 'advisory' AND pid = pg_backend_pid()", {})
        )
        Event.objects.filter(pk=table.event).update(round=F("round") + 1)
        if table.id in failing:
            raise KeyError

    monkeypatch.setattr("swapsite.hooks.AFTER_A_MATCH", [count_a_round])
    with monkeypatch.context() as before_the_fix:
        before_the_fix.setattr(counting, "_failed", {})
        counting.count_ended()
    assert (Event.objects.get().round, locks_held) == (1, [])
    failing.clear()
    counting.count_ended()
    counting.count_ended()
    counting.rebuild()

    assert Event.objects.get().round == Standing.objects.get(player=players[0]).wins == 2


def test_the_migration_gives_a_groups_old_matches_their_points(players):
    migration = import_module("games.matches.migrations.0007_tournaments")
    table = store_a_win(*players[:2], minutes_ago=1)
    Match.objects.update(group=1)
    Seat.objects.update(points=None)

    with connection.schema_editor() as editor:
        migration.score_the_groups_matches(apps, editor)

    assert list(Seat.objects.filter(match=table.id).values_list("points", flat=True)) == [12, 0]


@pytest.mark.parametrize(
    ("how", "is_marked"),
    [
        (lambda sitting: sitting.play(0, "red"), False),
        (lambda sitting: sitting.go_away(0, 30), True),
        (lambda sitting: (sitting.leave(0), sitting.wait(1)), True),
    ],
)
def test_the_migration_marks_the_wins_that_a_bot_made_for_someone(players, how, is_marked):
    table = store_a_win(*players[:2], minutes_ago=1, how=how)
    assert table.won_by_stand_in == Match.objects.get().won_by_stand_in == is_marked
    Match.objects.update(won_by_stand_in=False)

    with connection.cursor() as cursor:
        cursor.execute(import_module("games.matches.migrations.0010_stand_ins").MARK_EARLIER_MATCHES)

    assert Match.objects.get().won_by_stand_in == is_marked


def test_an_upgrade_counts_the_results_again_once_and_takes_no_badge_away(players):
    store_a_win(*players[:2], minutes_ago=1)
    counting.count_ended()
    right = list(Standing.objects.order_by("player").values("player", "mu", "wins"))
    Standing.objects.update(mu=1, wins=7, badges=["earned_by_the_old_rules"])
    Seat.objects.update(points=99)
    CountingRules.objects.update(version=counting.RULES_VERSION - 1)

    counting.recount_after_an_upgrade()

    assert list(Standing.objects.order_by("player").values("player", "mu", "wins")) == right
    assert sorted(Seat.objects.values_list("points", flat=True)) == [0, 12]
    assert all("earned_by_the_old_rules" in each.badges for each in Standing.objects.all())
    Standing.objects.update(wins=7)
    counting.recount_after_an_upgrade()
    assert Standing.objects.filter(wins=7).count() == 2
