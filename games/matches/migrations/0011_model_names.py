from django.db import migrations


class Migration(migrations.Migration):
    dependencies = [("matches", "0010_stand_ins")]

    operations = [
        migrations.AlterModelTable("Roll", "matches_roll"),
        migrations.RenameModel("Roll", "ProcessPresence"),
        migrations.AlterModelTable("Channel", "matches_channel"),
        migrations.RenameModel("Channel", "NotificationChannel"),
    ]
