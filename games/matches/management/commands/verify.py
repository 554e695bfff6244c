from argparse import ArgumentParser
from collections.abc import Iterator
from pathlib import Path
from typing import Any

from django.core.management import BaseCommand, CommandError

from games import engine
from games.lib.progress_bar import Progress
from games.matches.domain import record_checks, records
from games.matches.models import Match
from games.matches.storage import repository


class Command(BaseCommand):
    help = "Replays every stored match, or the records in some files, and names the first bad move of each."
    requires_system_checks = []

    def add_arguments(self, parser: ArgumentParser) -> None:
        parser.add_argument("files", nargs="*", type=Path, help="JSON or NDJSON. These need no database")

    def handle(self, *args: Any, files: list[Path], **options: Any) -> None:
        count = bad = 0
        for name, fault in _from_files(files) if files else _stored():
            count += 1
            if fault:
                bad += 1
                self.stdout.write(f"{name}: {fault}")
        if bad:
            raise CommandError(f"{bad} of {count} do not replay. Moves are counted from 0.")
        self.stdout.write(f"All {count} replay.")


def _from_files(files: list[Path]) -> Iterator[tuple[str, str | None]]:
    for path in files:
        try:
            found = list(record_checks.records_in(path.read_bytes()))
        except (OSError, ValueError) as error:
            yield str(path), f"This cannot be read as JSON: {getattr(error, 'strerror', error)}."
            continue
        progress = Progress(len(found))
        for number, record in enumerate(found, 1):
            yield f"{path}, record {number}", record_checks.first_error(record)
            progress(number)


def _stored() -> Iterator[tuple[str, str | None]]:
    ids = Match.objects.order_by("id").values_list("id", "ended_at")
    progress = Progress(ids.count())
    for number, (match_id, ended_at) in enumerate(ids.iterator(), 1):
        try:
            [table] = repository.load_tables([match_id])
            yield match_id, record_checks.first_error(records.record(table)) if ended_at else None
        except (engine.RuleError, LookupError, TypeError) as error:
            # The reason could show cards, which stay hidden while a match runs.
            yield match_id, str(error) if ended_at else f"Move {getattr(error, 'move', '?')} is impossible."
        progress(number)
