"""The file itself: a zip of a manifest and of each table as Postgres's COPY writes it."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path

import msgspec

from swapsite.errors import OperatorError

FORMAT = 1
MANIFEST = "swapsite-backup.json"
LARGEST_MANIFEST = 1024 * 1024
_AS_WRITTEN = "Give the zip just as `swapsite backup` wrote it."
# What zipfile and its decompressors raise, according to where the damage is.
_DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)


class TableInfo(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: int
    made_at: str
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: dict[str, TableInfo]
    sequences: dict[str, int]


class _AnyFormat(msgspec.Struct):
    format: int


def member(table: str) -> str:
    return f"tables/{table}.copy"


def is_of_this_site(path: Path, secret_key: str) -> bool:
    try:
        with zipfile.ZipFile(path) as archive:
            return _manifest_of(archive, path).secret_key == secret_key
    except _DAMAGE:
        return False


@contextmanager
def checked(path: Path) -> Iterator[tuple[zipfile.ZipFile, Manifest]]:
    """Reads all of it once, so that damage is found before anything is touched."""
    try:
        file = path.open("rb")
    except OSError as error:
        raise OperatorError(f"cannot read {path}: {error.strerror}. {_AS_WRITTEN}") from None
    with file:
        try:
            archive = zipfile.ZipFile(file)
            manifest = _manifest_of(archive, path)
            for table in manifest.tables:
                with archive.open(member(table)) as rows:
                    while rows.read(1 << 20):
                        pass
        except _DAMAGE as error:
            raise damaged(path, str(error)) from None
        yield archive, manifest


def damaged(path: Path, how: str) -> OperatorError:
    return OperatorError(
        f"{path} is damaged, or is not a swapsite backup ({how}). {_AS_WRITTEN} Nothing was changed."
    )


def too_new(path: Path) -> OperatorError:
    return OperatorError(f"{path} was made by a newer swapsite. Upgrade this one first. Nothing was changed.")


def _manifest_of(archive: zipfile.ZipFile, path: Path) -> Manifest:
    with archive.open(MANIFEST) as file:
        text = file.read(LARGEST_MANIFEST)
    if msgspec.json.decode(text, type=_AnyFormat).format > FORMAT:
        raise too_new(path)
    return msgspec.json.decode(text, type=Manifest)
