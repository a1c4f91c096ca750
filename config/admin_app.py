import django_stubs_ext
from django.contrib.admin.apps import AdminConfig

django_stubs_ext.monkeypatch()  # lets annotated classes such as ModelAdmin[Puzzle] run


class SiteAdminConfig(AdminConfig):
    default_site = "config.admin.Site"
