from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0009_owner")]

    operations = [
        migrations.AlterModelTable("Pass", "accounts_pass"),
        migrations.RenameModel("Pass", "GuestLoginLink"),
        migrations.AlterModelTable("Tally", "accounts_tally"),
        migrations.RenameModel("Tally", "RateLimitCounter"),
    ]
