"""The admin as a whole: its name, its order, and what it says on every page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from puzzles.status import feed_status, solving_status

FEED_PAGES = ("index", "puzzles_puzzle_changelist")


class Site(admin.AdminSite):
    site_header = site_title = "Letter Boxed Solver"
    index_title = "Words and puzzles"

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        page = request.resolver_match.url_name if request.resolver_match else None
        is_shown = self.has_permission(request)
        status = solving_status() if is_shown else []
        status += feed_status() if is_shown and page in FEED_PAGES else []
        return super().each_context(request) | {"status": status}
