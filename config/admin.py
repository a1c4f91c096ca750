"""The admin as a whole: its name, its order, and what it says on every page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest
from django.urls import reverse

from puzzles.services.status import archive_status, feed_status, meanings_status, solving_status

FIRST = ("WordList", "Report", "Puzzle")
OWN_APPS = ("puzzles", "solver")
PUZZLE_PAGES = ("index", "puzzles_puzzle_changelist")


class Site(admin.AdminSite):
    site_header = site_title = "Letter Boxed Solver"
    index_title = "Words and puzzles"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        """Put the pages that staff use most first, in a group of their own."""
        apps = super().get_app_list(request, app_label)
        models = {model["object_name"]: model for app in apps for model in app["models"]}
        first = [models[name] for name in FIRST if name in models]
        if app_label or not first:
            return apps
        for app in apps:
            app["models"] = [model for model in app["models"] if model not in first]
        group = {"name": "Daily work", "app_label": "first", "app_url": reverse("admin:index")}
        apps.sort(key=lambda app: app["app_label"] not in OWN_APPS)
        return [group | {"models": first}, *(app for app in apps if app["models"])]

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        page = request.resolver_match.url_name if request.resolver_match else None
        is_shown = self.has_permission(request)
        status = solving_status() if is_shown else []
        status += feed_status() + archive_status() if is_shown and page in PUZZLE_PAGES else []
        status += meanings_status() if is_shown and page == "index" else []
        return super().each_context(request) | {"status": status}
