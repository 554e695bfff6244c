from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts import cleanup as accounts
from games.accounts.models import Device, Player, Session
from games.home import account_deletion
from games.matches import cleanup
from games.matches.models import Process, ProcessPresence


@pytest.mark.django_db
def test_only_what_is_old_is_cleared():
    now, long_ago = timezone.now(), timezone.now() - timedelta(days=40)
    for name, when in {"Old": long_ago, "New": now + timedelta(hours=1)}.items():
        Player.objects.create_user(f"{name} Guest", is_guest=True, date_joined=when)
        Session.objects.create(session_key=name, expire_date=when)
        ProcessPresence.objects.create(
            location="lobby", process=Process.objects.create(id=name, heard_at=when), sightings=[]
        )
    Player.objects.create_user("Old Account", date_joined=long_ago)

    for job in (cleanup.delete_expired, accounts.delete_expired, account_deletion.delete_idle_guests):
        job()

    assert {player.name for player in Player.objects.all()} == {"New Guest", "Old Account"}
    assert [session.pk for session in Session.objects.all()] == ["New"]
    assert [roll.process_id for roll in ProcessPresence.objects.all()] == ["New"]


@pytest.mark.django_db
def test_a_guest_who_never_played_is_kept_while_a_device_has_them_or_can_bring_them_back():
    now, device = timezone.now(), Device.objects.create()
    for name, days in {"Here": None, "Taken Off": 29, "Gone": 31}.items():
        guest = Player.objects.create_user(name, is_guest=True, date_joined=now - timedelta(days=90))
        device.logins.create(player=guest, logged_out_at=days and now - timedelta(days=days))

    account_deletion.delete_idle_guests()

    assert {player.name for player in Player.objects.all()} == {"Here", "Taken Off"}
