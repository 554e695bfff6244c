"""The owner's choices of who can reach the site: the Wi-Fi's switch, and a tunnel's address."""

from dataclasses import fields
from functools import partial

from django.db import transaction

from games.accounts.models import Player, SiteSettings
from games.lib import site_address
from games.lib.database import Pool
from games.lib.topics import publish, topic
from games.moderation import audit_log
from games.moderation.deeds import Deed

_FIELDS = [each.name for each in fields(site_address.OwnersChoices)]


def load() -> None:
    _copy(SiteSettings.current())


async def reload(pool: Pool) -> None:
    """Another process may have changed them."""
    before = site_address.chosen
    rows = await pool.query(f"SELECT {', '.join(_FIELDS)} FROM accounts_sitesettings", {})
    # If it was replaced meanwhile, this process has a newer change than the query saw.
    if rows and site_address.chosen is before:
        site_address.chosen = site_address.OwnersChoices(*rows[0])


def switch_wifi(owner: Player, *, is_open: bool) -> None:
    if SiteSettings.current().wifi_open != is_open:
        _store(wifi_open=is_open, has_arrived=False)
        audit_log.write(owner, Deed.OPEN_WIFI if is_open else Deed.CLOSE_WIFI)


def open_tunnel(owner: Player, address: str) -> None:
    """The door is shut in the same step, so that the site is never open to the whole internet by this."""
    _store(tunnel_address=address, outsiders_need_invitation=True)
    audit_log.write(owner, Deed.OPEN_TUNNEL, text=address)


def close_tunnel(owner: Player) -> None:
    if address := SiteSettings.current().tunnel_address:
        _store(tunnel_address="", closed_address=address)
        audit_log.write(owner, Deed.CLOSE_TUNNEL, text=address)


@transaction.atomic
def note_first_arrival(host: str) -> None:
    stored, _is_new = SiteSettings.objects.select_for_update().get_or_create(pk=1)
    _store(
        has_arrived=True,
        first_arrival=stored.first_arrival or ("name" if host == site_address.local_name() else "number"),
    )


def _store(**values: object) -> None:
    stored, _is_new = SiteSettings.objects.update_or_create(pk=1, defaults=values)
    publish(topic("services"))
    transaction.on_commit(partial(_copy, stored))


def _copy(stored: SiteSettings) -> None:
    site_address.chosen = site_address.OwnersChoices(*(getattr(stored, name) for name in _FIELDS))
