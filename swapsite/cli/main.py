"""The `swapsite` command: one of its own, or any Django command on the site's database."""

import argparse
import gc
import os
import signal
import sys
from importlib import metadata
from pathlib import Path
from types import FrameType

from swapsite.cli import backups as backups
from swapsite.cli import serve, simulate
from swapsite.errors import DamagedDatabase, OperatorError
from swapsite.ops import schema, startup, upgrades
from swapsite.ops.data_dir import DataDir

_OWN = {"serve": serve.main, "simulate": simulate.main, "backup": backups.backup, "restore": backups.restore}
_NEED_NO_DATABASE = {"help", "--help", "-h"}
_NOT_LOGGED = {
    "ban",
    "unban",
    "check",
    "verify",
}  # The first two log themselves, and the others change nothing.
_MANAGE_THE_SCHEMA = {"makemigrations", "migrate", "showmigrations", "sqlmigrate"}
# At Python's 700, full collections come every few seconds, and each stops 5,000 sockets for over a second.
# Any command also starts about 15% sooner.
GC_THRESHOLD = 20_000


def main() -> None:
    gc.set_threshold(GC_THRESHOLD)
    os.environ["DJANGO_SETTINGS_MODULE"] = "swapsite.settings"
    for number in (signal.SIGTERM, signal.SIGHUP):
        if signal.getsignal(number) != signal.SIG_IGN:  # Under nohup, a hang-up is to be ignored.
            signal.signal(number, _exit_cleanly)
    try:
        if own_command := _OWN.get("".join(sys.argv[1:2])):
            own_command(sys.argv[2:])
        elif sys.argv[1:] in (["version"], ["--version"]):
            print("swapsite", metadata.version("swapsite"))
        else:
            _run_django_command(sys.argv[1:])
    except DamagedDatabase as error:
        sys.exit(f"swapsite: {error} If it is damaged, `swapsite restore BACKUP --overwrite` replaces it.")
    except OperatorError as error:
        sys.exit(f"swapsite: {error}")
    except KeyboardInterrupt:
        sys.exit(130)


def _run_django_command(arguments: list[str]) -> None:
    from django.core.management import execute_from_command_line

    parser = argparse.ArgumentParser(prog="swapsite", add_help=False, allow_abbrev=False)
    parser.add_argument("--data-dir", type=Path)
    ours, arguments = parser.parse_known_args(arguments)
    command = arguments[0] if arguments else "help"
    verifies_files = command == "verify" and len(arguments) > 1 and not arguments[1].startswith("-")
    if command in _NEED_NO_DATABASE or "--help" in arguments or verifies_files:
        startup.without_database()
        if arguments in ([], ["help"], ["--help"], ["-h"]):
            print(f"The main commands are {', '.join(_OWN)}. Each has --help. More follow.")
        execute_from_command_line(["swapsite", *arguments])
        return
    with startup.opened(DataDir.at(ours.data_dir)):
        schema.refuse_a_newer_one()
        if command == "migrate":
            with upgrades.migrating():
                execute_from_command_line(["swapsite", *arguments])
            _log(arguments)  # Afterwards, since it may be what makes the log.
            return
        if command not in _MANAGE_THE_SCHEMA:
            startup.migrate_if_new()
            _log(arguments)
        execute_from_command_line(["swapsite", *arguments])


def _log(arguments: list[str]) -> None:
    """Arguments are left out, since they may hold secrets, unless they say which player is meant."""
    from games.moderation import audit_log
    from games.moderation.deeds import Deed

    # An older schema has no columns for an entry.
    if arguments[0] not in _NOT_LOGGED and not schema.is_behind():
        about = " ".join(arguments[1:]) if arguments[0] in ("createsuperuser", "changepassword") else ""
        audit_log.write(None, Deed.RUN_COMMAND, text=f"{arguments[0]} {about}".strip())


def _exit_cleanly(number: int, frame: FrameType | None) -> None:
    """Unwinds, so that the private Postgres is stopped on the way out."""
    sys.exit(0 if sys.argv[1:2] == ["serve"] else 128 + number)
