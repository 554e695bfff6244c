"""Finds who did what to whom in the log's English sentences. The sentences themselves stay as they are."""

from django.db import migrations

READ_THE_LOG = r"""
    ALTER TABLE moderation_logentry DISABLE TRIGGER USER;
    UPDATE moderation_logentry SET
        actor = substring(who FROM '\(player (\d{1,18})\)$')::bigint,
        player = substring(what FROM '^(?:[a-z-]+|(?:lift|turn down|remove) the [^.:]* of) player (\d{1,18})')::bigint,
        match = coalesce(substring(what FROM '^(?:abort|void|remove player \d+ from) match ([a-z0-9]{12})$'), '');
    UPDATE moderation_logentry SET deed = split_part(what, ' ', 1)
        WHERE what ~ '^(warn|rename|ban|appoint|dismiss|remove) player \d+( from match \w+)?$';
    UPDATE moderation_logentry SET deed = split_part(what, ' ', 1), details = jsonb_build_object('day', right(what, 10))
        WHERE what ~ '^(mute|suspend) player \d+ until \d{4}-\d\d-\d\d$';
    UPDATE moderation_logentry SET deed = split_part(what, ' ', 1) || '_match'
        WHERE what ~ '^(abort|void) match [a-z0-9]{12}$';
    ALTER TABLE moderation_logentry ENABLE TRIGGER USER;
"""
FIND_WHO_GAVE_EACH = """
    UPDATE moderation_sanction sanction SET given_by_id = entry.actor FROM moderation_logentry entry
    WHERE entry.player = sanction.player_id AND entry.deed = sanction.kind
        AND abs(extract(epoch FROM entry.at - sanction.created_at)) < 5
        AND entry.actor IN (SELECT id FROM accounts_player)
"""
# A lifted sanction is news from now on. Those lifted before are not brought up again.
FORGET_OLD_LIFTS = """
    UPDATE moderation_sanction SET acknowledged_at = lifted_at
    WHERE lifted_at IS NOT NULL AND acknowledged_at IS NULL AND appeal = ''
"""


class Migration(migrations.Migration):
    dependencies = [("moderation", "0005_log_as_data")]

    operations = [
        migrations.RunSQL([READ_THE_LOG, FIND_WHO_GAVE_EACH, FORGET_OLD_LIFTS], migrations.RunSQL.noop)
    ]
