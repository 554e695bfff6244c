from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0019_match_choosing_until"),
    ]

    operations = [
        migrations.AddField(
            model_name="joinrequest",
            name="is_put_aside",
            field=models.BooleanField(db_default=False, default=False),
        ),
        migrations.AddField(
            model_name="match",
            name="away_since",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="seat",
            name="has_more_time",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="usual_head_start_ms",
            field=models.SmallIntegerField(db_default=0),
        ),
    ]
