import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [
        ("matches", "0020_needs_and_absence"),
    ]

    operations = [
        migrations.AlterField(
            model_name="joinrequest",
            name="match",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="matches.match"
            ),
        ),
    ]
