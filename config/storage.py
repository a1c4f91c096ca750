from whitenoise.storage import CompressedManifestStaticFilesStorage


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Static files whose JavaScript imports have hashed names too, so releases never mix."""

    support_js_module_import_aggregation = True
