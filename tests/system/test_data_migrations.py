"""Rows in the released schema, which a later migration rewrites."""

import psycopg
import pytest
from django.test import override_settings

from games.accounts.models import Player
from games.accounts.sessions import SessionStore
from tests.support.forms import Visitor
from tests.support.server import Server, swapsite

A_RUNNING_LESSON = """
    INSERT INTO accounts_group (id, name) VALUES (1, 'Class');
    INSERT INTO matches_lesson (id, group_id, code, code_expires_at, round, began_at, ends_at)
    VALUES (7, 1, 'CODE34', now(), 3, now(), '2030-01-01 00:00Z');
    SELECT setval('matches_lesson_id_seq', 9);
"""
READ_THE_LESSON = """
from games.events.models import Event
from games.lessons.models import Lesson
lesson = Lesson.objects.get()
print(lesson.pk, lesson.code, lesson.round, lesson.ends_at.year, lesson.matches.count(), Event.objects.create().pk)
"""
TWO_WHO_NOW_COUNT_AS_ONE = """
    INSERT INTO accounts_player (
        name, name_key, skeleton, password, is_superuser, recovery_digest, email, avatar, is_guest, is_active,
        is_staff, language, theme, sound, hears_phrases, slap_for_me, time_zone, quiet_from, quiet_until,
        has_sanction_to_read, has_news, retired_name, wants_digest, date_joined
    )
    SELECT name, key, skeleton, '', false, '', '', 'fox', false, true, false, '', '', true, true, false, '', 21, 7,
        false, false, '', false, now()
    FROM (VALUES ('İrem', 'i\u0307rem', 'İrern'), ('Irem', 'irem', 'lrern'), ('Տաթեւիկ', 'տաթեւիկ', '')) old (name, key, skeleton)
"""
LOG_IN = """
from games.accounts.models import Player
for player in Player.objects.filter(name__endswith="rem"):
    player.clean()
    player.save()
print(*(Player.objects.get_by_natural_key(typed) for typed in ["İREM", "İrem", "irem", "IREM", "Տաթևիկ", "ՏԱԹԵՎԻԿ"]))
"""


@pytest.fixture
def upgraded(new_database, tmp_path):
    """Stores rows in the released schema, migrates, and returns what a script then prints."""

    def upgrade(name, rows, script):
        database = new_database(name, migrated=False)

        def run(*arguments):
            result = swapsite(*arguments, "--data-dir", tmp_path, DATABASE_URL=database)
            assert result.returncode == 0, result.stderr
            return result.stdout

        run("migrate", "moderation", "0003")
        with psycopg.connect(database) as connection:
            connection.execute(rows)
        run("migrate")
        return run("shell", "--no-imports", "-c", script)

    return upgrade


def test_a_released_lesson_becomes_an_event_and_no_id_is_used_twice(upgraded):
    assert upgraded("lessons", A_RUNNING_LESSON, READ_THE_LESSON) == "7 CODE34 3 2030 0 10\n"


def test_stored_players_keep_their_logins(upgraded):
    assert upgraded("names", TWO_WHO_NOW_COUNT_AS_ONE, LOG_IN) == "İrem İrem Irem Irem Տաթեւիկ Տաթեւիկ\n"


A_FAMILY_AND_A_CLASS_OF_FOXES = """
    INSERT INTO accounts_group (id, name) VALUES (1, 'Family'), (2, 'Class');
    INSERT INTO accounts_player (
        name, name_key, skeleton, password, is_superuser, recovery_digest, email, avatar, is_guest, is_active,
        is_staff, language, theme, sound, hears_phrases, slap_for_me, time_zone, quiet_from, quiet_until,
        has_sanction_to_read, has_news, retired_name, wants_digest, date_joined, managed_by_id
    )
    SELECT 'kid' || n, 'kid' || n, 'kid' || n, '', false, '', '', 'fox', false, true, false, '', '', true, true, false,
        '', 21, 7, false, false, '', false, now(), CASE WHEN n <= 2 THEN 1 ELSE 2 END
    FROM generate_series(1, 42) n;
    INSERT INTO accounts_membership (group_id, player_id, role) SELECT managed_by_id, id, 'child' FROM accounts_player
"""
READ_THE_FACES = """
from games.groups.models import Group
for group in Group.objects.order_by("pk"):
    faces = set(group.children.values_list("avatar", flat=True))
    print(group.is_family, len(faces), *{face.partition("-")[0] for face in faces})
print(len(set(Group.objects.values_list("table_key"))))
"""


def test_children_keep_their_animal_and_get_faces_of_their_own(upgraded):
    assert upgraded("faces", A_FAMILY_AND_A_CLASS_OF_FOXES, READ_THE_FACES) == "True 2 fox\nFalse 40 fox\n2\n"


AN_OLD_LOG = """
    INSERT INTO moderation_logentry (at, who, what, why) SELECT now(), 'Mum (player 1)', what, '' FROM unnest(ARRAY[
        'ban player 2', 'mute player 3 until 2027-01-05', 'lift the sanction “ban” of player 2', 'void match abcdefghijkl',
        'change site settings. Announcement: from “” to “Each player 2 more minutes”'
    ]) what
"""
READ_THE_LOG = """
from games.moderation import log_reading, models
for line in log_reading.lines(models.LogEntry.objects.filter(actor=1).order_by("pk")):
    print(line.entry.actor, line.entry.player, line.entry.match, line.sentence[:40], sep="|")
"""


def test_the_old_log_is_found_by_player_and_loses_no_word(upgraded):
    assert upgraded("log", AN_OLD_LOG, READ_THE_LOG).splitlines() == [
        "1|2||Banned Former player 2",
        "1|3||Muted Former player 3 until 05.01.2027",
        "1|2||lift the sanction “ban” of player 2",
        "1|None|abcdefghijkl|Voided the result of a match",
        "1|None||change site settings. Announcement: from",
    ]


SECOND_SCHEMA = {
    "moderation": "0003",
    "accounts": "0010",
    "matches": "0011",
    "events": "0003",
    "solo": "0001",
}
A_PLAYER = """
    INSERT INTO accounts_player (
        name, name_key, skeleton, password, is_superuser, recovery_digest, email, avatar, is_guest, is_active,
        is_staff, language, theme, sound, hears_phrases, slap_for_me, time_zone, quiet_from, quiet_until,
        has_sanction_to_read, has_news, retired_name, wants_digest, date_joined
    ) VALUES (%(name)s::text, %(name)s::text, %(name)s::text, 'hash', false, '', '', 'fox', %(is_guest)s, true, false, '', '', true, true,
        false, '', 21, 7, false, false, '', false, now()
    ) RETURNING id
"""
A_SESSION = """
    INSERT INTO accounts_session (session_key, session_data, expire_date, player_id, device, is_parked)
    VALUES (%s, %s, now() + interval '300 days', %s, %s, %s)
"""
A_PUSH_SUBSCRIPTION_FOR_EACH = """
    INSERT INTO matches_channel (player_id, kind, endpoint, language, keys)
    SELECT id, 'push', name, 'en', '{}' FROM accounts_player WHERE name != 'dad'
"""


async def test_every_tablet_keeps_who_is_on_it(new_database, tmp_path):
    """Each player had a session of their own. Those of the first release had no device."""
    variables = {"DATABASE_URL": new_database("tablets", migrated=False), "SWAPSITE_SECRET_KEY": "k" * 64}
    for app, number in SECOND_SCHEMA.items():
        assert swapsite("migrate", app, number, "--data-dir", tmp_path, **variables).returncode == 0
    tablet = "7" * 32
    with psycopg.connect(variables["DATABASE_URL"]) as database:
        for name, device, password in [
            ("mia", tablet, "hash"), ("tom", tablet, "hash"), ("mum", tablet, "hash"),
            ("dad", tablet, "an older one"), ("edie", "", "hash"),
        ]:  # fmt: skip
            [player] = database.execute(
                A_PLAYER, {"name": name, "is_guest": name not in ("mum", "dad")}
            ).fetchone()
            with override_settings(SECRET_KEY=variables["SWAPSITE_SECRET_KEY"]):
                data = SessionStore().encode(
                    {"_auth_user_hash": Player(password=password).get_session_auth_hash()}
                )
            database.execute(A_SESSION, [name * 8, data, player, device, name not in ("tom", "edie")])
            if name == "mum":
                database.execute(A_SESSION, ["her phone", data, player, "8" * 32, False])
        database.execute(A_PUSH_SUBSCRIPTION_FOR_EACH)

    with Server(tmp_path, **variables) as server:
        with psycopg.connect(variables["DATABASE_URL"]) as database:
            # It is not known which of Mum's two browsers asked.
            kept = database.execute("SELECT endpoint FROM notices_channel ORDER BY 1").fetchall()
            assert kept == [("edie",), ("mia",), ("tom",)]
        async with Visitor(server.url) as shared, Visitor(server.url) as phone:
            shared.http.cookie_jar.update_cookies({"sessionid": "tom" * 8, "device": tablet})
            phone.http.cookie_jar.update_cookies({"sessionid": "edie" * 8})

            assert [(await each.api("/me"))["name"] for each in (shared, phone)] == ["tom", "edie"]
            await phone.sign_up("gran")
            await phone.submit("/accounts/logout/")
            kept = [(await each.api("/device/players"))["items"] for each in (shared, phone)]
            assert [[each["name"] for each in players] for players in kept] == [
                ["mia", "tom", "mum"],
                ["edie"],
            ]
