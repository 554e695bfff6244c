"""Makes a file appear whole or not at all, even if the process is killed."""

import os
import shutil
import tempfile
import time
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path
from typing import IO

PARTIAL = ".swapsite-partial"
STALE_AFTER_SECONDS = 3600  # A younger one may be another process's.


@contextmanager
def draft_of(path: Path) -> Iterator[IO[bytes]]:
    """The draft has no name, so it goes with the process. Only its owner can read the finished file."""
    _delete_stale_drafts(path.parent)
    with tempfile.TemporaryFile(dir=path.parent) as draft:
        yield draft
        draft.seek(0)
        # Only Linux could give the draft itself a name, so it is copied.
        descriptor, partial = tempfile.mkstemp(PARTIAL, f"{path.name}.", path.parent)
        try:
            with os.fdopen(descriptor, "wb") as file:
                shutil.copyfileobj(draft, file)
                file.flush()
                os.fsync(descriptor)
            Path(partial).replace(path)
        finally:
            Path(partial).unlink(missing_ok=True)
    _make_durable(path.parent)


def _delete_stale_drafts(folder: Path) -> None:
    """Those left by a power cut during the copy, and the hidden ones that earlier versions left."""
    for draft in [*folder.glob(f"*{PARTIAL}"), *folder.glob(".swapsite-????????/draft")]:
        with suppress(OSError):  # In a shared folder, it may be another user's.
            if time.time() - draft.stat().st_mtime > STALE_AFTER_SECONDS:
                draft.unlink()
                if draft.parent != folder:
                    draft.parent.rmdir()


def _make_durable(directory: Path) -> None:
    descriptor = os.open(directory, os.O_RDONLY)
    with suppress(OSError):  # Not every file system can.
        os.fsync(descriptor)
    os.close(descriptor)
