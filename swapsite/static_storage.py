from servestatic.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Hashes the names in ES module imports too, so that browsers may keep every file for good."""

    support_js_module_import_aggregation = True
