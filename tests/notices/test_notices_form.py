import pytest

from games.accounts.models import Player
from games.notices.forms import NoticesForm


@pytest.mark.django_db
def test_saving_quiet_hours_while_the_sites_mail_is_off_keeps_a_wish_for_email(settings):
    settings.CAN_SEND_MAIL = False
    player = Player.objects.create_user("Ann")
    player.channels.create(kind="email")
    form = NoticesForm(
        {"quiet_from": 20, "quiet_until": 8, "time_zone": "UTC"}, instance=player, devices_zone=""
    )

    assert form.is_valid()
    form.apply()

    assert player.channels.filter(kind="email").exists()


@pytest.mark.django_db
def test_a_guest_is_not_asked_for_a_time_zone_and_has_their_devices():
    guest = Player.objects.create(name="Guest", is_guest=True)

    form = NoticesForm({"quiet_from": 20, "quiet_until": 8}, instance=guest, devices_zone="Asia/Yerevan")

    assert (form.is_valid(), guest.time_zone) == (True, "Asia/Yerevan")
