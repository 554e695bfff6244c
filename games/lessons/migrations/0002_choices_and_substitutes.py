import django.db.models.deletion
from django.db import migrations, models

import games.lib.random_tokens


class Migration(migrations.Migration):
    dependencies = [
        ("groups", "0002_school_years"),
        ("lessons", "0001_initial"),
    ]

    operations = [
        migrations.AddField(
            model_name="lesson",
            name="chosen_turn_seconds",
            field=models.SmallIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="lesson",
            name="deals_again",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.AddField(
            model_name="lesson",
            name="has_a_substitutes_choices",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="is_in_play",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="lesson",
            name="learning_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="lesson",
            name="offers_hints",
            field=models.BooleanField(db_default=True, default=True),
        ),
        migrations.CreateModel(
            name="SubstituteLink",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(default=games.lib.random_tokens.new, max_length=32, unique=True)),
                ("day", models.DateField()),
                ("opens_at", models.DateTimeField()),
                ("expires_at", models.DateTimeField()),
                ("is_used", models.BooleanField(db_default=False, default=False)),
                (
                    "group",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="substitute_links",
                        to="groups.group",
                    ),
                ),
            ],
            options={
                "constraints": [
                    models.UniqueConstraint(fields=("group", "day"), name="one_substitute_a_day")
                ],
            },
        ),
    ]
