import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0002_sent_forms"),
        ("matches", "0002_processes"),
    ]

    operations = [
        migrations.AddField(
            model_name="channel",
            name="session",
            field=models.ForeignKey(
                null=True,
                on_delete=django.db.models.deletion.CASCADE,
                related_name="+",
                to="accounts.session",
            ),
        ),
        migrations.AddField(
            model_name="match",
            name="rematch_of",
            field=models.CharField(max_length=12, null=True),
        ),
    ]
