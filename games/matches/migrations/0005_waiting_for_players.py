from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0004_events"),
    ]

    operations = [
        migrations.AddField(
            model_name="match",
            name="begins_at",
            field=models.DateTimeField(null=True),
        ),
        migrations.AddField(
            model_name="match",
            name="not_arrived",
            field=models.JSONField(db_default=[]),
        ),
        migrations.AddField(
            model_name="match",
            name="paused_by_organiser",
            field=models.BooleanField(db_default=False),
        ),
        migrations.AddField(
            model_name="seat",
            name="joined_at",
            field=models.IntegerField(db_default=0),
        ),
        migrations.AlterField(
            model_name="roll",
            name="place",
            field=models.CharField(db_collation="C", max_length=32),
        ),
    ]
