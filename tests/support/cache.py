"""Keeps what takes seconds to build from one test run to the next, until its sources change."""

import fcntl
import hashlib
import shutil
import sys
from contextlib import contextmanager
from pathlib import Path

ROOT = Path(__file__).resolve().parents[2]
CACHE = ROOT / ".tests_cache"


@contextmanager
def cached(name, *sources):
    """Yields a folder that exists if it is up to date, or else is to be made. Workers take turns."""
    files = [path for pattern in (*sources, "requirements/*") for path in ROOT.glob(pattern)]
    listing = sorted(f"{path} {path.stat().st_mtime_ns}" for path in files if path.is_file())
    folder = CACHE / f"{name}-{hashlib.sha256(str([sys.prefix, listing]).encode()).hexdigest()[:16]}"
    CACHE.mkdir(exist_ok=True)
    with (CACHE / f"{name}.lock").open("w") as turn:
        fcntl.flock(turn, fcntl.LOCK_EX)
        whole = folder.with_suffix(".whole")
        if not whole.exists():
            for old in CACHE.glob(f"{name}-*"):
                shutil.rmtree(old) if old.is_dir() else old.unlink()
        yield folder
        if folder.exists():
            whole.touch()
