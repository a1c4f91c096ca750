from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """The modules that a script imports get their hashed names too, so releases never mix."""

    support_js_module_import_aggregation = True
