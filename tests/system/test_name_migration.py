import psycopg

from tests.support.server import swapsite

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


def test_stored_players_keep_their_logins(new_database, tmp_path):
    database = new_database("names", migrated=False)

    def run(*arguments):
        result = swapsite(*arguments, "--data-dir", tmp_path, DATABASE_URL=database)
        assert result.returncode == 0, result.stderr
        return result.stdout

    run("migrate", "moderation")
    with psycopg.connect(database) as connection:
        connection.execute(TWO_WHO_NOW_COUNT_AS_ONE)
    run("migrate")

    assert run("shell", "--no-imports", "-c", LOG_IN) == "İrem İrem Irem Irem Տաթեւիկ Տաթեւիկ\n"
