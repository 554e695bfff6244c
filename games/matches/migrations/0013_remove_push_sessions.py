from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0012_sessions_become_logins"), ("matches", "0012_push_logins")]

    operations = [migrations.RemoveField(model_name="notificationchannel", name="session")]
