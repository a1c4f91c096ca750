"""The admin as a whole: its name, its order, and what it says on every page."""

from typing import Any

from django.contrib import admin
from django.http import HttpRequest

from puzzles.status import site_status


class Site(admin.AdminSite):
    site_header = site_title = "Letter Boxed Solver"
    index_title = "Words and puzzles"

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        status = site_status() if self.has_permission(request) else []
        return super().each_context(request) | {"status": status}
