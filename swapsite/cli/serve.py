"""`swapsite serve`: from a data directory to a running site."""

import argparse
import os
import sys
import tempfile
import threading
import webbrowser
from pathlib import Path

from django.core import checks

from swapsite import environment
from swapsite.checks import TAG
from swapsite.cli import startup_message
from swapsite.ops import startup
from swapsite.ops.data_dir import DataDir, add_option
from swapsite.server.addresses import DEFAULT, Address

SOURCE = Path(__file__).resolve().parents[2]


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    address = Address(DEFAULT.host if options.host is None else options.host, options.port)
    if not options.demo:
        _serve(address, DataDir.at(options.data_dir), options)
        return
    for name in environment.VARIABLES - {"SWAPSITE_POSTGRES"}:
        os.environ.pop(name, None)  # Sample data must never reach a real site's database.
    with tempfile.TemporaryDirectory(prefix="swapsite-demo-") as throwaway:
        _serve(address, DataDir.at(Path(throwaway)), options)


def _serve(address: Address, data_dir: DataDir, options: argparse.Namespace) -> None:
    os.environ.update(
        _SWAPSITE_DEBUG=str(options.dev),
        _SWAPSITE_LISTENS_AT=address.url(),
        _SWAPSITE_HOST_IS_GIVEN=str(options.host is not None),
    )
    with data_dir.serving():
        address.bind().close()  # A busy port should be heard of before anything slow.
        with startup.opened(data_dir):
            for warning in checks.run_checks(tags=[TAG]):
                print(f"swapsite: warning: {warning.msg} {warning.hint}", file=sys.stderr)
            startup.migrate()
            if options.demo:
                from swapsite.cli import demo  # It needs Django set up.

                words = startup_message.for_demo(demo.fill())
            else:
                words = startup_message.for_site(data_dir)
            if options.dev:
                _run_and_reload(address, words)
            else:
                startup.collect_static_files()
                _run(address, words, to_open=None if options.demo else startup_message.set_up_link())


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="swapsite serve", description="Runs the site.")
    parser.add_argument("--host", help="the address to listen on, in place of the owner's Wi-Fi switch")
    parser.add_argument(
        "--port", type=_port, default=DEFAULT.port, help="the port to listen on (%(default)s)"
    )
    place = parser.add_mutually_exclusive_group()
    add_option(place)
    place.add_argument("--demo", action="store_true", help="a throwaway site, with something on every page")
    parser.add_argument(
        "--dev", action="store_true", help="turn DEBUG on, and reload when the source changes"
    )
    return parser


def _port(typed: str) -> int:
    if not typed.isdecimal() or not 0 < int(typed) < 65536:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(typed)


def _run(address: Address, words: str, to_open: str | None = None) -> None:
    from swapsite.server import daphne  # Importing Daphne installs its event loop.

    def announce() -> None:
        print(words, flush=True)
        if to_open and _is_at_a_desktop():
            threading.Thread(target=webbrowser.open, args=[to_open], daemon=True).start()

    daphne.run(address, announce)


def _is_at_a_desktop() -> bool:
    """A service has no terminal, and with no screen, `webbrowser` would start a text browser in this one."""
    has_screen = sys.platform == "darwin" or bool(os.environ.keys() & {"DISPLAY", "WAYLAND_DISPLAY"})
    return has_screen and sys.stdout.isatty() and "SSH_CONNECTION" not in os.environ


def _run_and_reload(address: Address, words: str) -> None:
    """This process keeps the data directory and Postgres, and a child serves."""
    import watchfiles

    watched = [SOURCE / name for name in ("games", "swapsite", "templates") if (SOURCE / name).exists()]
    watchfiles.run_process(*watched, target=_run, args=(address, words))
