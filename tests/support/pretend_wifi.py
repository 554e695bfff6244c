"""The `swapsite` command, on a computer whose Wi-Fi has the loopback addresses in the file PRETEND_WIFI."""

import os
from pathlib import Path

from games.lib import network
from swapsite.cli.main import main

network.own_addresses = lambda: Path(os.environ["PRETEND_WIFI"]).read_text().split()
main()
