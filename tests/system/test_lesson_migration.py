import psycopg

from tests.support.server import swapsite

A_RUNNING_LESSON = """
    INSERT INTO accounts_group (id, name) VALUES (1, 'Class');
    INSERT INTO matches_lesson (id, group_id, code, code_expires_at, round, began_at, ends_at)
    VALUES (7, 1, 'CODE34', now(), 3, now(), '2030-01-01 00:00Z');
    SELECT setval('matches_lesson_id_seq', 9);
"""
READ_IT = """
from games.events.models import Event, Lesson
lesson = Lesson.objects.get()
print(lesson.pk, lesson.code, lesson.round, lesson.ends_at.year, lesson.matches.count(), Event.objects.create().pk)
"""


def test_a_released_lesson_becomes_an_event_and_no_id_is_used_twice(new_database, tmp_path):
    database = new_database("lessons", migrated=False)

    def run(*arguments):
        result = swapsite(*arguments, "--data-dir", tmp_path, DATABASE_URL=database)
        assert result.returncode == 0, result.stderr
        return result.stdout

    run("migrate", "moderation")
    with psycopg.connect(database) as connection:
        connection.execute(A_RUNNING_LESSON)
    run("migrate")

    assert run("shell", "--no-imports", "-c", READ_IT) == "7 CODE34 3 2030 0 10\n"
