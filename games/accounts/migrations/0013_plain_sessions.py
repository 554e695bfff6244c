import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0012_sessions_become_logins")]

    operations = [
        migrations.RemoveField(model_name="guestcode", name="session"),
        migrations.AlterField(
            model_name="guestcode",
            name="device",
            field=models.ForeignKey(
                on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.device"
            ),
        ),
        migrations.RemoveField(model_name="session", name="device"),
        migrations.RemoveField(model_name="session", name="is_parked"),
        migrations.RemoveField(model_name="session", name="player"),
    ]
