"""The owner's choices of who can reach the site: the Wi-Fi's switch, and a tunnel's address."""

from functools import partial

from django.db import transaction

from games.accounts.models import Player, SiteSettings
from games.lib import site_address
from games.lib.database import Pool
from games.lib.topics import publish, topic
from games.moderation import audit_log


def load() -> None:
    _copy(SiteSettings.current())


async def reload(pool: Pool) -> None:
    """Another process may have changed them."""
    before = site_address.chosen
    rows = await pool.query("SELECT wifi_open, tunnel_address, first_arrival FROM accounts_sitesettings", {})
    if (
        rows and site_address.chosen is before
    ):  # Otherwise this process has a newer change than the query saw.
        site_address.chosen = site_address.OwnersChoices(*rows[0])


def switch_wifi(owner: Player, *, is_open: bool) -> None:
    if SiteSettings.current().wifi_open != is_open:
        _store(wifi_open=is_open, first_arrival="")
        audit_log.write(owner, f"switch the Wi-Fi {'on' if is_open else 'off'}", "the owner's page")


def open_tunnel(owner: Player, address: str) -> None:
    """The door is shut in the same step, so that the site is never open to the whole internet by this."""
    _store(tunnel_address=address, outsiders_need_invitation=True)
    audit_log.write(owner, f"open the site at {address}", "the owner's page")


def close_tunnel(owner: Player) -> None:
    if address := SiteSettings.current().tunnel_address:
        _store(tunnel_address="")
        audit_log.write(owner, f"close the site at {address}", "the owner's page")


@transaction.atomic
def note_first_arrival(host: str) -> None:
    stored, _is_new = SiteSettings.objects.select_for_update().get_or_create(pk=1)
    _store(first_arrival=stored.first_arrival or ("name" if host == site_address.local_name() else "number"))


def _store(**fields: object) -> None:
    stored, _is_new = SiteSettings.objects.update_or_create(pk=1, defaults=fields)
    publish(topic("services"))
    transaction.on_commit(partial(_copy, stored))


def _copy(stored: SiteSettings) -> None:
    site_address.chosen = site_address.OwnersChoices(
        stored.wifi_open, stored.tunnel_address, stored.first_arrival
    )
