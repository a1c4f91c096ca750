"""The admin as a whole: its name, its order, what it says on every page, and its refusals."""

from collections.abc import Iterator
from functools import wraps
from typing import Any
from uuid import UUID

from django.conf import settings
from django.contrib import admin
from django.http import HttpRequest, HttpResponse
from django.shortcuts import render
from django.urls import reverse

from puzzles import gameday
from puzzles.models import Puzzle
from puzzles.official.feed import can_try_again, feed_status
from puzzles.solving import is_archive_full, stale_puzzles
from solver.engine.languages import counted
from solver.lexicons import publish_changes
from solver.meanings.wordnet import why_no_meanings
from solver.models import WordList

FIRST = ("WordList", "Report", "Puzzle")
OWN_APPS = ("puzzles", "solver")
PUZZLE_PAGES = ("index", "puzzles_puzzle_changelist")

NOT_ALLOWED = "Your account does not have the permission for this. A superuser can give it."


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

    def admin_view(self, view: Any, cacheable: bool = False) -> Any:
        """Index the lists that a form has changed before its reply, so that they show at once."""

        @wraps(view)
        def publishing(request: HttpRequest, *args: Any, **kwargs: Any) -> Any:
            before = _revisions() if request.method == "POST" else None
            response = view(request, *args, **kwargs)
            if before is not None and before != _revisions():
                publish_changes()
            return response

        return super().admin_view(publishing, cacheable)

    def each_context(self, request: HttpRequest) -> dict[str, Any]:
        page = request.resolver_match.url_name if request.resolver_match else None
        status = _status(page) if self.has_permission(request) else []
        return super().each_context(request) | {
            "status": list(status),
            "can_try_the_feed_again": can_try_again,
        }


def _revisions() -> set[UUID]:
    return set(WordList.objects.values_list("revision", flat=True))


def _status(page: str | None) -> Iterator[tuple[str, str]]:
    """Yield the lines about the site's state that belong on this page, each with its level."""
    if behind := stale_puzzles().count():
        yield "warning", f"Behind a change, and being solved again: {counted(behind, 'puzzle')}."
    if page == "index":
        yield _status_of_today()
    if page in PUZZLE_PAGES and settings.PUZZLE_FEED:
        yield from feed_status()
    if page in PUZZLE_PAGES and settings.MAX_ENTERED and is_archive_full():
        full = f"The archive has reached MAX_ENTERED, which is {settings.MAX_ENTERED:,}."
        yield "warning", f"{full} New boards are solved, but not archived."
    if page == "index" and (cause := why_no_meanings()):
        yield "warning", f"Most words have no meanings or clues. {cause}"


def _status_of_today() -> tuple[str, str]:
    today = gameday.today()
    newest = Puzzle.objects.official().filter(day__lte=today).first()
    if newest is None or newest.is_past:
        age = f"The newest is of {newest.day}." if newest else "The site has none yet."
        return "warning", f"The official puzzle of today, {today}, is missing. {age}"
    if newest.is_hidden:
        return "warning", f"Today\u2019s official puzzle, {newest}, is hidden."
    if not newest.evidence_id:
        lack = "It lacks the game\u2019s dictionary, so its answers are those of our list."
        return "warning", f"Today\u2019s official puzzle is {newest}. {lack}"
    return "success", f"Today\u2019s official puzzle is {newest}, with the game\u2019s dictionary."


def is_for_the_admin(request: HttpRequest) -> bool:
    return request.path.startswith(reverse("admin:index"))


def admin_refusal(request: HttpRequest, message: str, status: int, way_back: str) -> HttpResponse:
    context = {"title": "Nothing was changed", "message": message, "way_back": way_back}
    context = admin.site.each_context(request) | context
    return render(request, "admin/refusal.html", context, status=status)


def permission_denied(request: HttpRequest, exception: Exception) -> HttpResponse:
    """Refuse a member of staff. Only the admin has permissions."""
    return admin_refusal(request, NOT_ALLOWED, 403, reverse("admin:index"))
