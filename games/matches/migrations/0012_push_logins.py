import django.db.models.deletion
from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0011_logins"), ("matches", "0011_model_names")]

    operations = [
        migrations.AddField(
            model_name="notificationchannel",
            name="login",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.login"
            ),
        ),
    ]
