"""`swapsite serve`: from a data directory to a running site."""

import argparse
import os
import shlex
import sys
from pathlib import Path

from swapsite import site
from swapsite.addresses import Address
from swapsite.data_dir import DataDir, usual_place

DEFAULT = Address("127.0.0.1", 8000)
SOURCE = Path(__file__).resolve().parent.parent


def main(arguments: list[str]) -> None:
    options = _parser().parse_args(arguments)
    address, data_dir = Address(options.host, options.port), DataDir.at(options.data_dir)
    welcome = _welcome(address, data_dir)
    os.environ.update(
        SWAPSITE_DEBUG=str(options.dev),
        SWAPSITE_LISTENS_AT=address.url(),
        SWAPSITE_WIFI_COMMAND=_wifi_command(address, data_dir),
    )
    with data_dir.serving():
        address.bind().close()  # A busy port should be heard of before anything slow.
        with site.opened(data_dir):
            site.migrate()
            if options.dev:
                _run_and_reload(address, welcome)
            else:
                site.collect_static_files()
                _run(address, welcome)


def _parser() -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog="swapsite serve", description="Runs the site.")
    parser.add_argument(
        "--host", default=DEFAULT.host, help="0.0.0.0 lets in the whole network (%(default)s)"
    )
    parser.add_argument(
        "--port", type=_port, default=DEFAULT.port, help="the port to listen on (%(default)s)"
    )
    parser.add_argument("--data-dir", type=Path, help=f"where the site is kept ({usual_place()})")
    parser.add_argument(
        "--dev", action="store_true", help="turn DEBUG on, and reload when the source changes"
    )
    return parser


def _port(typed: str) -> int:
    if not typed.isdecimal() or not 0 < int(typed) < 65536:
        raise argparse.ArgumentTypeError("a port is a number from 1 to 65535")
    return int(typed)


def _run(address: Address, welcome: str) -> None:
    from swapsite.daphne import server  # Importing Daphne installs its event loop.

    server.run(address, lambda: print(welcome, flush=True))


def _run_and_reload(address: Address, welcome: str) -> None:
    """This process keeps the data directory and Postgres, and a child serves."""
    import watchfiles

    watched = [SOURCE / name for name in ("games", "swapsite", "templates") if (SOURCE / name).exists()]
    watchfiles.run_process(*watched, target=_run, args=(address, welcome))


def _welcome(address: Address, data_dir: DataDir) -> str:
    url = os.environ.get("SWAPSITE_URL") or address.url()
    paragraphs = [f"swapsite is ready. Open {url.rstrip('/')}/"]
    if wifi_command := _wifi_command(address, data_dir):
        paragraphs.append(
            "Only this computer can join. To let in phones on your home Wi-Fi, stop with Ctrl-C and run:\n"
            f"  {wifi_command}"
        )
    condition = ", with the same DATABASE_URL set" if os.environ.get("DATABASE_URL") else ""
    paragraphs.append(
        f"To make an administrator for /admin/, run this in another terminal{condition}:\n"
        f"  {_command(data_dir, 'createsuperuser')}"
    )
    paragraphs.append(f"The site's data is in {data_dir.path}. Ctrl-C stops the server.")
    return "\n" + "\n\n".join(paragraphs)


def _wifi_command(address: Address, data_dir: DataDir) -> str:
    """Empty when other devices can join already."""
    if not address.is_this_computer_only or os.environ.get("SWAPSITE_URL"):
        return ""
    port = [] if address.port == DEFAULT.port else ["--port", str(address.port)]
    return _command(data_dir, "serve", "--host", "0.0.0.0", *port)


def _command(data_dir: DataDir, *words: str) -> str:
    """A line that works when pasted into any terminal, whatever its directory."""
    installed = Path(sys.executable).with_name("swapsite")
    program = [str(installed)] if installed.exists() else [sys.executable, "-m", "swapsite"]
    if words[0] == "serve" and Path(sys.prefix).resolve() == SOURCE / ".venv":
        program, words = [str(SOURCE / "bin" / "serve")], words[1:]
    place = [] if data_dir.path == usual_place() else ["--data-dir", str(data_dir.path)]
    return shlex.join([*program, *words, *place])
