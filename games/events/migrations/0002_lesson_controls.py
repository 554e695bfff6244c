from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("events", "0001_initial"),
    ]

    operations = [
        migrations.RemoveField(
            model_name="attendance",
            name="seen_at",
        ),
        migrations.AddField(
            model_name="attendance",
            name="is_let_in",
            field=models.BooleanField(db_default=True),
        ),
        migrations.AddField(
            model_name="event",
            name="paused_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="event",
            name="rules",
            field=models.JSONField(db_default={"hand_size": 5}),
        ),
        migrations.AddField(
            model_name="event",
            name="table_size",
            field=models.SmallIntegerField(db_default=4),
        ),
    ]
