"""The backups that the site makes of itself, each day and on request."""

import logging
import shutil
import subprocess
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, datetime, timedelta
from pathlib import Path
from typing import NamedTuple

from django.conf import settings
from django.utils import timezone

from games.accounts.models import Player
from games.lib import locks
from games.matches.runtime import live_tables
from games.notices import service_status
from games.notices.models import ServiceStatus

logger = logging.getLogger(__name__)

RETRY_AFTER = timedelta(hours=1)
LONGEST_SECONDS = 3600
SPARE_BYTES = 200_000_000  # A backup must never fill the disk that the database is on.
_NAME = "%Y-%m-%d-%H%M%S-site.zip"
# How many are kept: of the newest, and then one for each day, week and month that has any.
_KEPT = {_NAME: 3, "%Y-%m-%d": 7, "%G-%V": 4, "%Y-%m": 12}


class Backup(NamedTuple):
    made_at: datetime
    path: Path
    occasion: str


def folder() -> Path:
    return Path(settings.DATA_DIR, "backups").absolute()


def with_safety_copies() -> list[Backup]:
    """Newest first."""
    found = []
    for path in sorted(folder().glob("????-??-??-??????-*.zip"), reverse=True):
        with suppress(ValueError):  # Someone's own file.
            made_at = datetime.strptime(path.name[:17], "%Y-%m-%d-%H%M%S").replace(tzinfo=UTC)
            found.append(Backup(made_at, path, path.stem[18:]))
    return [each for each in found if each.occasion in ("site", "before-restore", "before-migration")]


def stored() -> list[Backup]:
    """Those that are made each day or on request, newest first. No other file is ever thinned out."""
    return [each for each in with_safety_copies() if each.occasion == "site"]


def note_the_newest() -> None:
    """A restored database remembers the backups of its own day, which may not be this folder's."""
    newest = next((each.made_at for each in stored()), None)
    ServiceStatus.objects.update_or_create(
        pk="backup", defaults={"worked_at": newest, "failed_at": None, "cause": ""}
    )


def status() -> ServiceStatus:
    """A success counts only while there is a file, unless another process may have it."""
    last = service_status.of("backup")
    if not (stored() or live_tables.has_other_processes()):
        last.worked_at = None
    return last


def make_if_due() -> None:
    with locks.held(locks.BACKUP):
        last, now = status(), timezone.now()
        is_done = last.worked_at and last.worked_at.date() == now.date()
        has_just_failed = last.failed_at and abs(now - last.failed_at) < RETRY_AFTER
        if not (is_done or has_just_failed) and Player.objects.exists():
            _make()


def make_now() -> Path | None:
    """None if it failed. One that was finished while this waited will do, as after a double tap."""
    before = stored()
    with locks.held(locks.BACKUP):
        return next((each.path for each in stored() if each not in before), None) or _make()


def to_keep(times: Iterable[datetime]) -> set[datetime]:
    """Counted from the newest, not from today, so a computer that was off for a year loses none by that."""
    kept: set[datetime] = set()
    for period, count in _KEPT.items():
        newest_of_each = {f"{each:{period}}": each for each in sorted(times)}
        kept.update(list(newest_of_each.values())[-count:])
    return kept


def _make() -> Path | None:
    path = folder() / f"{timezone.now():{_NAME}}"
    if cause := _write(path):
        logger.warning("Could not make a backup: %s", cause)
        service_status.note_failure("backup", cause)
        return None
    service_status.note_success("backup")
    kept = to_keep([each.made_at for each in stored()])
    for each in stored():
        if each.made_at not in kept and each.path != path:  # Its name may look old, if the clock is wrong.
            each.path.unlink()
    return path


def _write(path: Path) -> str:
    """Gives the cause of a failure. The work is another process's, so that it slows no move."""
    try:
        folder().mkdir(0o700, exist_ok=True)
        last_size = sum(each.path.stat().st_size for each in stored()[:1])
        if shutil.disk_usage(folder()).free < SPARE_BYTES + 2 * last_size:  # A draft, and its copy.
            return f"the disk of {folder()} is nearly full."
        result = subprocess.run(
            ["nice", *settings.BACKUP_COMMAND, path],
            capture_output=True,
            text=True,
            check=False,
            timeout=LONGEST_SECONDS,
        )
    except subprocess.TimeoutExpired:
        return "it took more than an hour."
    except OSError as error:
        return f"cannot write to {folder()}: {error.strerror}."
    last_line = result.stderr.strip().rpartition("\n")[2].removeprefix("swapsite: ")
    return (last_line or "it was stopped.") if result.returncode else ""
