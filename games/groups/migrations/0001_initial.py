from django.db import migrations

from games.lib.migration_operations import MoveModel


class Migration(migrations.Migration):
    dependencies = [
        ("accounts", "0014_plain_names"),
        ("events", "0004_finals_and_latecomers"),
        ("matches", "0017_where_a_visitor_asked"),
        ("solo", "0001_initial"),
    ]

    operations = [
        MoveModel("accounts.group", "Group"),
        MoveModel("accounts.membership", "Membership"),
        MoveModel("accounts.joininglink", "JoiningLink"),
        MoveModel("accounts.guestcode", "GuestCode"),
    ]
