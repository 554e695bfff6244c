from collections.abc import Iterator
from pathlib import Path
from typing import Any

from servestatic.storage import CompressedManifestStaticFilesStorage

from swapsite import bundling

BUNDLES = {"js/app.js": bundling.bundle_scripts, "css/site.css": bundling.bundle_styles}


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Collecting replaces each of `BUNDLES` by itself and all that it imports, then hashes and compresses."""

    def post_process(self, paths: dict[str, Any], dry_run: bool = False, **options: Any) -> Iterator[Any]:
        def read(name: str) -> str:
            source, path = paths[name]
            return Path(source.path(path)).read_text(encoding="utf-8")

        if not dry_run:
            for name, bundle in BUNDLES.items():
                Path(self.path(name)).write_text(bundle(name, read), encoding="utf-8")
        yield from super().post_process(paths | {name: (self, name) for name in BUNDLES}, dry_run, **options)
