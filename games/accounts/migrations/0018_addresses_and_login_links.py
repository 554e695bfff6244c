from django.db import migrations, models


class Migration(migrations.Migration):
    dependencies = [("accounts", "0017_distinct_faces")]

    operations = [
        migrations.RenameModel("GuestLoginLink", "LoginLink"),
        migrations.AddField("loginlink", "group", models.BigIntegerField(null=True)),
        migrations.AddField(
            "sitesettings", "wifi_open", models.BooleanField(db_default=False, default=False, editable=False)
        ),
        migrations.AddField(
            "sitesettings",
            "tunnel_address",
            models.CharField(db_default="", default="", editable=False, max_length=200),
        ),
        migrations.AddField(
            "sitesettings",
            "first_arrival",
            models.CharField(db_default="", default="", editable=False, max_length=6),
        ),
        migrations.AddField(
            "sitesettings",
            "has_arrived",
            models.BooleanField(db_default=False, default=False, editable=False),
        ),
        migrations.AddField(
            "sitesettings",
            "closed_address",
            models.CharField(db_default="", default="", editable=False, max_length=200),
        ),
    ]
