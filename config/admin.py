"""The admin as a whole: its name, its order, and what it says on every page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from puzzles.status import feed_status, solving_status

FIRST = ("WordList", "Report", "Puzzle")
FEED_PAGES = ("index", "puzzles_puzzle_changelist")


class Site(admin.AdminSite):
    site_header = site_title = "Letter Boxed Solver"
    index_title = "Words and puzzles"

    def get_app_list(self, request: HttpRequest, app_label: str | None = None) -> list[Any]:
        def place(model: dict[str, Any]) -> int:
            return FIRST.index(name) if (name := model["object_name"]) in FIRST else len(FIRST)

        apps = super().get_app_list(request, app_label)
        for app in apps:
            app["models"].sort(key=place)
        return sorted(apps, key=lambda app: place(app["models"][0]))

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        page = request.resolver_match.url_name if request.resolver_match else None
        is_shown = self.has_permission(request)
        status = solving_status() if is_shown else []
        status += feed_status() if is_shown and page in FEED_PAGES else []
        return super().each_context(request) | {"status": status}
