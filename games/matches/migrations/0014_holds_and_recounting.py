from typing import Any

from django.db import migrations, models
from django.db.models.functions import Coalesce


def name_the_holders(apps: Any, schema_editor: Any) -> None:
    """A child's own table was paused by their group's lesson. Failing that, 0 is no event, so it is released."""
    lessons = apps.get_model("events", "Lesson").objects.filter(group=models.OuterRef("group"), ended_at=None)
    holder = Coalesce(
        "event", models.Subquery(lessons.values("pk")), 0, output_field=models.BigIntegerField()
    )
    apps.get_model("matches", "Match").objects.filter(paused_by_organiser=True, ended_at=None).update(
        held_by=holder
    )


class Migration(migrations.Migration):
    dependencies = [("events", "0003_tournaments"), ("matches", "0013_remove_push_sessions")]

    operations = [
        migrations.AddField(model_name="match", name="held_by", field=models.BigIntegerField(null=True)),
        migrations.AddIndex(
            model_name="match",
            index=models.Index(
                condition=models.Q(("ended_at", None), ("held_by__isnull", False)),
                fields=["held_by"],
                name="match_held",
            ),
        ),
        migrations.AddField(
            model_name="standing", name="kept_badges", field=models.JSONField(db_default=[], default=list)
        ),
        migrations.CreateModel(
            name="CountingRules",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("version", models.SmallIntegerField()),
            ],
        ),
        migrations.RunPython(name_the_holders),
    ]
