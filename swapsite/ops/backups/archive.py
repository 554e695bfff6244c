"""The file itself: a zip of a manifest and of each table as Postgres's COPY writes it."""

import zipfile
import zlib
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager
from importlib.resources.abc import Traversable
from pathlib import Path, PurePosixPath
from typing import Annotated

import msgspec

from swapsite.errors import OperatorError

FORMAT = 1
MANIFEST = "swapsite-backup.json"
LARGEST_MANIFEST = 1024 * 1024
_WHAT_TO_GIVE = "Give the zip that `swapsite backup` wrote, or the folder that it was unpacked into."
# What zipfile and its decompressors raise, according to where the damage is.
DAMAGE = (zipfile.BadZipFile, zlib.error, EOFError, KeyError, ValueError, RuntimeError, OSError)


class TableInfo(msgspec.Struct):
    columns: list[str]
    rows: int


class Manifest(msgspec.Struct):
    format: int
    made_at: Annotated[str, msgspec.Meta(pattern=r"^\d{4}-\d\d-\d\dT\d\d:\d\d:\d\dZ$")]
    secret_key: str
    migrations: list[tuple[str, str]]
    tables: dict[str, TableInfo]
    sequences: dict[str, int]


class _AnyFormat(msgspec.Struct):
    format: int


def member(table: str) -> str:
    return f"tables/{table}.copy"


def chunks(backup: Traversable, table: str) -> Iterator[bytes]:
    with (backup / member(table)).open("rb") as rows:
        while chunk := rows.read(1 << 20):
            yield chunk


def is_of_this_site(path: Path, secret_key: str) -> bool:
    """Only as it was written, since a folder that was zipped again may hold other files too."""
    try:
        with zipfile.ZipFile(path) as zipped:
            return _manifest_of(zipfile.Path(zipped), path).secret_key == secret_key
    except DAMAGE:
        return False


@contextmanager
def checked(path: Path) -> Iterator[tuple[Traversable, Manifest]]:
    """Yields the backup's folder, which is in a zip or on the disk. Safari unpacks what it downloads."""
    with ExitStack() as stack:
        try:
            if path.is_dir() or (path.name == MANIFEST and path.exists()):
                backup = _only_one(_backups_in_folder(path if path.is_dir() else path.parent), path)
            else:
                backup = _only_one(_backups_in_zip(stack.enter_context(zipfile.ZipFile(path))), path)
            manifest = read_through(backup, path)
        except (FileNotFoundError, PermissionError) as error:
            raise OperatorError(f"cannot read {error.filename}: {error.strerror}. {_WHAT_TO_GIVE}") from None
        except DAMAGE as error:
            raise damaged(path, str(error)) from None
        yield backup, manifest


def read_through(backup: Traversable, path: Path) -> Manifest:
    """Reads all of it once, so that damage is found before anything is touched. It raises one of `DAMAGE`."""
    manifest = _manifest_of(backup, path)
    for table, info in manifest.tables.items():
        if not (backup / member(table)).is_file():
            raise ValueError(f"{member(table)} is missing")
        # COPY ends each row with a line break. A folder has no checksums that would show a file cut short.
        if sum(chunk.count(b"\n") for chunk in chunks(backup, table)) != info.rows:
            raise ValueError(f"rows of {table} are missing, or have been added")
    return manifest


def damaged(path: Path, how: str) -> OperatorError:
    return OperatorError(
        f"{path} is damaged, or is not a swapsite backup ({how}). {_WHAT_TO_GIVE} Nothing was changed."
    )


def too_new(path: Path) -> OperatorError:
    return OperatorError(f"{path} was made by a newer swapsite. Upgrade this one first. Nothing was changed.")


def _backups_in_folder(folder: Path) -> list[Traversable]:
    """Only one level down, so that a mistyped path starts no search of the whole disk."""
    return (
        [folder] if (folder / MANIFEST).exists() else [each.parent for each in folder.glob(f"*/{MANIFEST}")]
    )


def _backups_in_zip(zipped: zipfile.ZipFile) -> list[Traversable]:
    names = [name for name in zipped.namelist() if PurePosixPath(name).name == MANIFEST]
    return [zipfile.Path(zipped, name.removesuffix(MANIFEST)) for name in names]


def _only_one(backups: list[Traversable], path: Path) -> Traversable:
    if not backups:
        raise damaged(path, f"it holds no {MANIFEST}")
    if len(backups) > 1:
        raise OperatorError(
            f"{path} holds {len(backups)} backups. Give the folder of one. Nothing was changed."
        )
    return backups[0]


def _manifest_of(backup: Traversable, path: Path) -> Manifest:
    with (backup / MANIFEST).open("rb") as file:
        text = file.read(LARGEST_MANIFEST)
    if msgspec.json.decode(text, type=_AnyFormat).format > FORMAT:
        raise too_new(path)
    return msgspec.json.decode(text, type=Manifest)
