from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("matches", "0013_remove_push_sessions")]

    operations = [
        migrations.RemoveConstraint(model_name="notificationchannel", name="one_per_browser"),
        migrations.AddConstraint(
            model_name="notificationchannel",
            constraint=models.UniqueConstraint(
                condition=models.Q(kind="push"), fields=("endpoint", "player"), name="once_per_browser"
            ),
        ),
    ]
