"""The credits, the sitemap, and what lets the site live on a home screen."""

import hashlib
import json
from pathlib import Path

from django.conf import settings
from django.contrib.sitemaps import Sitemap
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from puzzles.models import Puzzle, PuzzleQuerySet
from solver.meanings.wordnet import wordnet_notice

ICON_SIZES = (192, 512)
KEPT_SUFFIXES = (".css", ".js", ".svg")


class DatedPuzzles(Sitemap):  # type: ignore[type-arg]
    def items(self) -> PuzzleQuerySet:
        return Puzzle.objects.visible().dated().only("sides")


@require_safe
def credits_page(request: HttpRequest) -> HttpResponse:
    return render(request, "credits.html", {"notice": wordnet_notice()})


@require_safe
def manifest(request: HttpRequest) -> JsonResponse:
    icons = [
        {"src": static(f"offline/icon-{n}.png"), "sizes": f"{n}x{n}", "purpose": "any maskable"}
        for n in ICON_SIZES
    ]
    body = {
        "name": "Letter Boxed Solver",
        "short_name": "Boxed",
        "start_url": reverse("home"),
        "display": "standalone",
        "background_color": "#fffaf7",
        "theme_color": "#f9b3a9",
        "icons": icons,
    }
    return JsonResponse(body, content_type="application/manifest+json")


@require_safe
@cache_control(no_cache=True)
def service_worker(request: HttpRequest) -> HttpResponse:
    """Tell the worker this release's files. A browser installs it anew when their names change."""
    folder = Path(settings.STATICFILES_DIRS[0])
    paths = sorted(path for path in folder.rglob("*") if path.suffix in KEPT_SUFFIXES)
    files = [static(path.relative_to(folder).as_posix()) for path in paths]
    release = {
        "name": hashlib.sha256(repr(files).encode()).hexdigest()[:16],
        "files": [*files, reverse("home"), reverse("history"), reverse("offline")],
        "offlinePage": reverse("offline"),
    }
    script = f"self.release = {json.dumps(release)};\n"
    script += f"importScripts({json.dumps(static('offline/worker.js'))});\n"
    return HttpResponse(script, content_type="text/javascript")
