from django.db import migrations

GUARD = """
    CREATE OR REPLACE FUNCTION refuse_to_change_the_log() RETURNS trigger LANGUAGE plpgsql AS $$
    BEGIN
        RAISE EXCEPTION 'The moderation log is append-only.';
    END $$;
    CREATE TRIGGER append_only BEFORE UPDATE OR DELETE OR TRUNCATE ON moderation_logentry
    FOR EACH STATEMENT EXECUTE FUNCTION refuse_to_change_the_log();
"""


class Migration(migrations.Migration):
    dependencies = [("moderation", "0001_initial")]
    operations = [migrations.RunSQL([GUARD], "DROP FUNCTION refuse_to_change_the_log CASCADE")]
