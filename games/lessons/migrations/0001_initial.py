from django.db import migrations

from games.lib.migration_operations import MoveModel


class Migration(migrations.Migration):
    dependencies = [("tournaments", "0001_initial")]

    operations = [
        MoveModel("events.lesson", "Lesson"),
        MoveModel("events.attendance", "Attendance"),
    ]
