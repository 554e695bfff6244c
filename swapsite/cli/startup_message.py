"""What `swapsite serve` prints when it is ready."""

import io
import os
import shlex
import sys
from pathlib import Path

import segno
from django.conf import settings
from django.db import connection

from games.lib import network, site_address
from swapsite.ops.data_dir import DataDir, default_path
from swapsite.server.addresses import DEFAULT, Address

SOURCE = Path(__file__).resolve().parents[2]


def for_site(address: Address, data_dir: DataDir) -> str:
    from games.owner import first_start  # It needs Django set up.

    site, setup = site_address.current(), first_start.path()
    connection.close()
    claim = "To become this site's owner, open this link. It works once, so keep it to yourself:"
    return _paragraphs(
        *_where(address, data_dir),
        f"{claim}\n  {site}{setup}" if setup else f"The owner's page is {site}/owner/",
        f"The site's data is in {data_dir.path}. Ctrl-C stops the server.",
    )


def for_demo(address: Address, logins: str) -> str:
    return _paragraphs(
        *_where(address, None), logins, "This is a demo. Ctrl-C stops it, and deletes all of it."
    )


def wifi_command(address: Address, data_dir: DataDir | None) -> str:
    """Empty when other devices can join already. A demo has no data directory to speak of."""
    if not address.is_this_computer_only or os.environ.get("SWAPSITE_URL"):
        return ""
    port = [] if address.port == DEFAULT.port else ["--port", str(address.port)]
    return _command(data_dir, "serve", "--host", "0.0.0.0", *port, *([] if data_dir else ["--demo"]))


def _where(address: Address, data_dir: DataDir | None) -> list[str]:
    url = site_address.current() + "/"
    ready = f"swapsite is ready. Open {url}"
    if command := wifi_command(address, data_dir):
        how = "Only this computer can join. To let in phones on your home Wi-Fi, stop with Ctrl-C and run:"
        return [ready, f"{how}\n  {command}"]
    if url.startswith("http://127.") and network.is_hidden_by_wsl():
        return [ready, 'Other devices cannot reach into WSL. See "On Windows" in docs/hosting.md.']
    if url.startswith("http://127."):
        return [ready, "Other devices cannot open that address. Is this computer on the Wi-Fi?"]
    if settings.PROXY_IS_LOCAL and not address.is_this_computer_only:
        ready += f"\nOn your Wi-Fi, {site_address.direct()}/ works too, even when the tunnel is down."
    return [ready, f"Or point a phone's camera at this:\n{_qr_code(url)}"]


def _qr_code(url: str) -> str:
    drawing, has_half_blocks = io.StringIO(), "utf" in (sys.stdout.encoding or "").lower()
    segno.make(url, micro=False).terminal(drawing, border=2, compact=has_half_blocks)
    return drawing.getvalue().rstrip("\n")


def _paragraphs(*paragraphs: str) -> str:
    return "\n" + "\n\n".join(paragraphs)


def _command(data_dir: DataDir | None, *words: str) -> str:
    """A line that works when pasted into any terminal, whatever its directory."""
    installed = Path(sys.executable).with_name("swapsite")
    program = [str(installed)] if installed.exists() else [sys.executable, "-m", "swapsite"]
    if words[0] == "serve" and Path(sys.prefix).resolve() == SOURCE / ".venv":
        program, words = [str(SOURCE / "bin" / "serve")], words[1:]
    place = [] if data_dir is None or data_dir.path == default_path() else ["--data-dir", str(data_dir.path)]
    return shlex.join([*program, *words, *place])
