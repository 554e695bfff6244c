from django.db import migrations, models

FILL_THE_OUTBOX = """
    INSERT INTO notices_notice (kind, about, player_id, channel_id, due_at, pointless_at, failures)
    SELECT
        CASE
            WHEN join_request_id IS NOT NULL THEN 'join_request'
            WHEN is_result THEN 'result'
            WHEN is_reminder THEN 'reminder'
            ELSE 'turn'
        END,
        jsonb_build_object('match', match_id, 'turn_began_at', turn_began_at, 'request', join_request_id),
        player_id, channel_id, due_at, pointless_at, failures
    FROM matches_notice JOIN notices_channel channel ON channel.id = channel_id
    UNION ALL SELECT 'mail', jsonb_build_object('address', address, 'subject', subject, 'body', body),
        player_id, NULL, due_at, NULL, failures
    FROM accounts_outgoingmail
"""
# The first release did not store which browser had asked, so only a player's one login can be known to be it.
# A guess could go on showing their notices on a shared tablet after they had logged out there.
GIVE_PUSH_A_LOGIN = """
    UPDATE notices_channel channel SET login_id = (
        SELECT min(id) FROM accounts_login WHERE player_id = channel.player_id AND logged_out_at IS NULL
        HAVING count(*) = 1
    ) WHERE kind = 'push' AND login_id IS NULL;
    DELETE FROM notices_channel WHERE kind = 'push' AND login_id IS NULL;
    SET CONSTRAINTS ALL IMMEDIATE; SET CONSTRAINTS ALL DEFERRED;
"""


class Migration(migrations.Migration):
    dependencies = [("notices", "0001_initial")]

    operations = [
        migrations.RunSQL(FILL_THE_OUTBOX),
        migrations.RunSQL(GIVE_PUSH_A_LOGIN),
        migrations.AddConstraint(
            "channel",
            models.CheckConstraint(condition=~models.Q(kind="push", login=None), name="push_has_a_login"),
        ),
    ]
