"""The admin's app config, which names our own admin site."""

from django.contrib.admin.apps import SimpleAdminConfig


class SiteAdminConfig(SimpleAdminConfig):
    """`config.urls` loads the admin's pages, so that a command starts without them."""

    default_site = "config.admin.Site"
