"""A small group that has never had a lesson is taken for a family. Its adults can change that."""

from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("groups", "0002_school_years"), ("lessons", "0001_initial")]

    operations = [
        migrations.RunSQL(
            """
            UPDATE groups_group SET is_family = true
            WHERE NOT EXISTS (SELECT FROM lessons_lesson WHERE group_id = groups_group.id)
                AND 6 >= (
                    SELECT count(*) FROM groups_membership WHERE group_id = groups_group.id AND role = 'child'
                )
            """,
            migrations.RunSQL.noop,
        )
    ]
