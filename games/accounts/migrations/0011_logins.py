import django.db.models.deletion
import django.utils.timezone
from django.conf import settings
from django.db import migrations, models

import games.accounts.models.logins


class Migration(migrations.Migration):
    dependencies = [("accounts", "0010_model_names")]

    operations = [
        migrations.CreateModel(
            name="Device",
            fields=[
                (
                    "key",
                    models.CharField(
                        default=games.accounts.models.logins.new_device_key,
                        max_length=32,
                        primary_key=True,
                        serialize=False,
                    ),
                ),
                ("kind", models.CharField(blank=True, max_length=40)),
                ("used_at", models.DateTimeField(default=django.utils.timezone.now)),
            ],
        ),
        migrations.CreateModel(
            name="Login",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("password_digest", models.CharField(max_length=128)),
                ("logged_in_at", models.DateTimeField(default=django.utils.timezone.now)),
                ("switched_to_at", models.DateTimeField(null=True)),
                ("password_given_at", models.DateTimeField(null=True)),
                ("logged_out_at", models.DateTimeField(null=True)),
                (
                    "device",
                    models.ForeignKey(
                        db_index=False,
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="logins",
                        to="accounts.device",
                    ),
                ),
                (
                    "player",
                    models.ForeignKey(
                        on_delete=django.db.models.deletion.CASCADE,
                        related_name="logins",
                        to=settings.AUTH_USER_MODEL,
                    ),
                ),
                (
                    "session",
                    models.OneToOneField(
                        null=True, on_delete=django.db.models.deletion.SET_NULL, to="accounts.session"
                    ),
                ),
            ],
            options={"constraints": [models.UniqueConstraint(fields=("device", "player"), name="one_login")]},
        ),
        migrations.AddField(
            model_name="guestcode",
            name="device",
            field=models.ForeignKey(
                null=True, on_delete=django.db.models.deletion.CASCADE, related_name="+", to="accounts.device"
            ),
        ),
        migrations.CreateModel(
            name="SignupInvitation",
            fields=[
                (
                    "id",
                    models.BigAutoField(
                        auto_created=True, primary_key=True, serialize=False, verbose_name="ID"
                    ),
                ),
                ("token", models.CharField(max_length=32, unique=True)),
                ("expires_at", models.DateTimeField()),
            ],
        ),
        migrations.AlterField(
            model_name="sitesettings",
            name="outsiders_need_invitation",
            field=models.BooleanField(
                db_default=False,
                default=False,
                verbose_name="From the internet, people need a login, a link or a code",
            ),
        ),
    ]
