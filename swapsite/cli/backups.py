"""`swapsite backup` and `swapsite restore`."""

import argparse
import os
from importlib.resources.abc import Traversable
from pathlib import Path

from swapsite.errors import DamagedDatabase, OperatorError
from swapsite.ops import schema, startup
from swapsite.ops.backups import archive, setting_aside, writing
from swapsite.ops.data_dir import DataDir, add_option, chosen_path


def backup(arguments: list[str]) -> None:
    options = _parser("backup", "Writes the whole site to one file. Play goes on meanwhile.").parse_args(
        arguments
    )
    place = chosen_path(options.data_dir)
    if not os.environ.get("DATABASE_URL") and not os.path.exists(place / "postgres"):  # noqa: PTH110
        raise OperatorError(f"there is no site in {place} that this user can read. Check --data-dir.")
    with startup.opened(DataDir.at(place)):
        if not schema.applied():
            raise OperatorError("there is no site to back up: the database is empty.")
        manifest = writing.write(options.file)
    print(f"Wrote {options.file}: {_contents(manifest)}.")


def restore(arguments: list[str]) -> None:
    parser = _parser("restore", "Brings a site back from a backup. No server may be running.")
    parser.add_argument("--overwrite", action="store_true", help="replace the site that is there")
    options = parser.parse_args(arguments)
    key_is_given = bool(os.environ.get("SWAPSITE_SECRET_KEY"))
    with archive.checked(options.file) as (backup, manifest):
        data_dir = DataDir.at(options.data_dir)
        with data_dir.serving():
            try:
                _restore(options, data_dir, backup, manifest)
            except DamagedDatabase as damage:
                if not options.overwrite:
                    raise
                print(f"The site as it is now cannot be backed up: {damage}", flush=True)
                _set_aside_and_restore(options, data_dir, backup, manifest)
            key_file = data_dir.replace_secret_key(manifest.secret_key)
    print(f"Restored the site as of {manifest.made_at}: {_contents(manifest)}.")
    if key_is_given and os.environ["SWAPSITE_SECRET_KEY"] != manifest.secret_key:
        print(
            f"SWAPSITE_SECRET_KEY is not the backup's key, so everyone is logged out. That is in {key_file}."
        )


def _restore(
    options: argparse.Namespace,
    data_dir: DataDir,
    backup: Traversable,
    manifest: archive.Manifest,
    old_tables_to: str = "",
) -> None:
    with startup.opened(data_dir):
        from swapsite.ops.backups import restoring  # It needs Django set up.

        restoring.restore(
            options.file, backup, manifest, overwrite=options.overwrite, old_tables_to=old_tables_to
        )


def _set_aside_and_restore(
    options: argparse.Namespace, data_dir: DataDir, backup: Traversable, manifest: archive.Manifest
) -> None:
    with setting_aside.folder(data_dir, os.environ["SWAPSITE_SECRET_KEY"]) as aside:
        try:
            if os.environ.get("DATABASE_URL"):
                old_schema = setting_aside.schema_for(aside)
                _restore(options, data_dir, backup, manifest, old_schema)
                print(f"The old tables are in the schema {old_schema}, and their key is in {aside}")
            else:
                with setting_aside.files_moved(data_dir, aside):
                    _restore(options, data_dir, backup, manifest)
        except DamagedDatabase as damage:
            raise OperatorError(
                f"{damage} Nothing was changed. Restore into an empty database, or another --data-dir."
            ) from None


def _parser(name: str, description: str) -> argparse.ArgumentParser:
    parser = argparse.ArgumentParser(prog=f"swapsite {name}", description=description)
    parser.add_argument("file", type=Path)
    add_option(parser)
    return parser


def _contents(manifest: archive.Manifest) -> str:
    players, matches = (manifest.tables[name].rows for name in ("accounts_player", "matches_match"))
    return f"{players} player{'s' * (players != 1)} and {matches} match{'es' * (matches != 1)}"
