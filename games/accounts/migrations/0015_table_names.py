from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("accounts", "0014_plain_names"), ("notices", "0002_one_outbox")]

    operations = [
        migrations.DeleteModel("OutgoingMail"),
        migrations.AlterModelTable("GuestLoginLink", None),
        migrations.AlterModelTable("RateLimitCounter", None),
    ]
