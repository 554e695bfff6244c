from datetime import timedelta

import pytest
from django.utils import timezone

from games.accounts.models import Player, Session
from games.matches.models.cluster import Process, ProcessPresence
from games.matches.services import cleanup


@pytest.mark.django_db
def test_only_what_is_old_is_cleared():
    now, long_ago = timezone.now(), timezone.now() - timedelta(days=40)
    for name, when in {"Old": long_ago, "New": now + timedelta(hours=1)}.items():
        Player.objects.create_user(f"{name} Guest", is_guest=True, date_joined=when)
        Session.objects.create(session_key=name, expire_date=when)
        ProcessPresence.objects.create(
            place="lobby", process=Process.objects.create(id=name, heard_at=when), sightings=[]
        )
    Player.objects.create_user("Old Account", date_joined=long_ago)

    cleanup.delete_expired()

    assert {player.name for player in Player.objects.all()} == {"New Guest", "Old Account"}
    assert [session.pk for session in Session.objects.all()] == ["New"]
    assert [roll.process_id for roll in ProcessPresence.objects.all()] == ["New"]
