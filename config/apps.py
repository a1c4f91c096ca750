"""The two of Django's own apps that the site adjusts: the admin and static files."""

from django.contrib.admin import apps
from whitenoise.storage import CompressedManifestStaticFilesStorage


class SiteAdminConfig(apps.SimpleAdminConfig):
    """`config.urls` loads the admin's pages, so that a command starts without them."""

    default = False  # or Django would take this for the app `config`
    default_site = "config.admin.Site"


class StaticStorage(CompressedManifestStaticFilesStorage):  # type: ignore[misc]
    """Static files whose JavaScript imports have hashed names too, so releases never mix."""

    support_js_module_import_aggregation = True
