from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0015_watchers")]

    operations = [
        migrations.RemoveConstraint(model_name="notificationchannel", name="one_per_browser"),
        migrations.AddConstraint(
            model_name="notificationchannel",
            constraint=models.UniqueConstraint(
                condition=models.Q(kind="push"), fields=("endpoint", "player"), name="once_per_browser"
            ),
        ),
    ]
