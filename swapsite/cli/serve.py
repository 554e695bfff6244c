"""`swapsite serve`: from a data directory to a running site."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

from django.core import checks

from swapsite import environment
from swapsite.checks import TAG
from swapsite.cli import startup_message
from swapsite.cli.startup_message import SOURCE
from swapsite.ops import startup
from swapsite.ops.data_dir import DataDir, add_option
from swapsite.server.addresses import DEFAULT, Address


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    address = Address(options.host, options.port)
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
        _SWAPSITE_WIFI_COMMAND=startup_message.wifi_command(address, None if options.demo else data_dir),
    )
    with data_dir.serving():
        address.bind().close()  # A busy port should be heard of before anything slow.
        with startup.opened(data_dir):
            for warning in checks.run_checks(tags=[TAG]):
                print(f"swapsite: warning: {warning.msg} {warning.hint}", file=sys.stderr)
            startup.migrate()
            if options.demo:
                from swapsite.cli import demo  # It needs Django set up.

                words = startup_message.for_demo(address, demo.fill())
            else:
                words = startup_message.for_site(address, data_dir)
            if options.dev:
                _run_and_reload(address, words)
            else:
                startup.collect_static_files()
                _run(address, words)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="swapsite serve", description="Runs the site.")
    parser.add_argument(
        "--host", default=DEFAULT.host, help="0.0.0.0 lets in the whole network (%(default)s)"
    )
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


def _run(address: Address, words: str) -> None:
    from swapsite.server import daphne  # Importing Daphne installs its event loop.

    daphne.run(address, lambda: print(words, flush=True))


def _run_and_reload(address: Address, words: str) -> None:
    """This process keeps the data directory and Postgres, and a child serves."""
    import watchfiles

    watched = [SOURCE / name for name in ("games", "swapsite", "templates") if (SOURCE / name).exists()]
    watchfiles.run_process(*watched, target=_run, args=(address, words))
