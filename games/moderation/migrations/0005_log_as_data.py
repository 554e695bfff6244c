import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("moderation", "0004_reports_outlive_players"),
        migrations.swappable_dependency(settings.AUTH_USER_MODEL),
    ]

    operations = [
        migrations.AddField(
            model_name="logentry",
            name="actor",
            field=models.BigIntegerField(null=True),
        ),
        migrations.AddField(
            model_name="logentry",
            name="deed",
            field=models.CharField(db_default="", max_length=24),
        ),
        migrations.AddField(
            model_name="logentry",
            name="details",
            field=models.JSONField(default=dict),
        ),
        migrations.AddField(
            model_name="logentry",
            name="match",
            field=models.CharField(db_default="", max_length=12),
        ),
        migrations.AddField(
            model_name="logentry",
            name="player",
            field=models.BigIntegerField(db_index=True, null=True),
        ),
        migrations.AddField(
            model_name="sanction",
            name="changed_at",
            field=models.DateTimeField(default=django.utils.timezone.now),
        ),
        migrations.AddField(
            model_name="sanction",
            name="given_by",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to=settings.AUTH_USER_MODEL,
            ),
        ),
        migrations.AddField(
            model_name="sanction",
            name="report",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.SET_NULL,
                related_name="+",
                to="moderation.report",
            ),
        ),
        migrations.AlterField(
            model_name="logentry",
            name="what",
            field=models.TextField(default=""),
        ),
    ]
