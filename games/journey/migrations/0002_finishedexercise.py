import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("journey", "0001_initial"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.CreateModel(
            name="FinishedExercise",
            fields=[
                (
                    "pk",
                    models.CompositePrimaryKey(
                        "player", "exercise", blank=True, editable=False, primary_key=True, serialize=False
                    ),
                ),
                ("exercise", models.CharField(max_length=20)),
                ("finished_at", models.DateTimeField(default=django.utils.timezone.now)),
                (
                    "player",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="finished_exercises",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
            ],
        ),
    ]
