"""What `swapsite serve` prints when it is ready."""

import io
import sys

import segno
from django.conf import settings
from django.db import connection

from games.lib import network, site_address
from swapsite.ops.data_dir import DataDir


def for_site(data_dir: DataDir) -> str:
    from games.owner import addresses  # It needs Django set up.

    addresses.load()
    link = set_up_link()
    claim = "To become this site's owner, open this link. It works once, so keep it to yourself:"
    return _paragraphs(
        *_where(),
        f"{claim}\n  {link}" if link else f"The owner's page is {_for_the_owner()}/owner/",
        f"The site's data is in {data_dir.path}. Ctrl-C stops the server.",
    )


def for_demo(logins: str) -> str:
    return _paragraphs(*_where(), logins, "This is a demo. Ctrl-C stops it, and deletes all of it.")


def set_up_link() -> str | None:
    from games.owner import first_start  # It needs Django set up.

    path = first_start.path()
    connection.close()
    return path and _for_the_owner() + path


def _for_the_owner() -> str:
    """In WSL's mirrored mode, Windows itself reaches the site only as 127.0.0.1."""
    is_here = site_address.has_wifi_switch() or network.is_wsl()
    return settings.PUBLIC_ORIGIN or (site_address.on_this_computer() if is_here else site_address.direct())


def _where() -> list[str]:
    url = site_address.current() + "/"
    ready = f"swapsite is ready. Open {url}"
    if site_address.is_this_computer_only():
        how = "The owner's page has a switch that lets in your Wi-Fi." * site_address.has_wifi_switch()
        return [ready, f"Only this computer can join. {how}".strip()]
    if url.startswith("http://127.") and network.is_hidden_by_wsl():
        return [ready, 'Other devices cannot reach into WSL. See "On Windows" in docs/hosting.md.']
    if url.startswith("http://127."):
        return [ready, "Other devices cannot open that address. Is this computer on the Wi-Fi?"]
    if site_address.has_tunnel() and site_address.by_number():
        ready += f"\nOn your Wi-Fi, {site_address.direct()}/ works too, even when the tunnel is down."
    return [ready, f"Or point a phone's camera at this:\n{_qr_code(url)}"]


def _qr_code(url: str) -> str:
    drawing, has_half_blocks = io.StringIO(), "utf" in (sys.stdout.encoding or "").lower()
    segno.make(url, micro=False).terminal(drawing, border=2, compact=has_half_blocks)
    return drawing.getvalue().rstrip("\n")


def _paragraphs(*paragraphs: str) -> str:
    return "\n" + "\n\n".join(paragraphs)
