"""The demo, as it would look on a home network, with nothing opened to a real one."""

import sys

from games.lib import network, site_address
from swapsite.cli.main import main

network.own_addresses = lambda: ["192.168.1.20"]
network.home_addresses = list  # The Wi-Fi's switch then listens nowhere, and announces nothing.
site_address.by_number = lambda: "http://192.168.1.20:8000"
site_address.by_name = lambda: "http://swap-2366.local:8000"
sys.argv[1:1] = ["serve", "--demo"]
main()
