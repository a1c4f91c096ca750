"""The credits, the sitemap, and what lets the site live on a home screen."""

import hashlib
import json
from pathlib import Path

from django.conf import settings
from django.core.cache import cache
from django.db.models import Sum
from django.http import HttpRequest, HttpResponse, JsonResponse
from django.shortcuts import render
from django.template.loader import render_to_string
from django.templatetags.static import static
from django.urls import reverse
from django.views.decorators.cache import cache_control
from django.views.decorators.http import require_safe

from puzzles.models import Puzzle
from puzzles.rate_limits import Rate, charge
from solver.meanings.wordnet import wordnet_notice

MOST_IN_A_SITEMAP = 49_990  # as crawlers take 50,000 addresses
SITEMAP_SECONDS = 3600
ICON_SIZES = (192, 512)
KEPT_SUFFIXES = (".css", ".js", ".svg")


@require_safe
def sitemap(request: HttpRequest) -> HttpResponse:
    """List the dated puzzles. The list is made again only when one has come or gone."""
    puzzles, root = Puzzle.objects.visible().dated(), request.build_absolute_uri(reverse("home"))

    def make() -> str:
        charge(request, Rate.SOLVES)
        boards = puzzles.values_list("sides", flat=True)[:MOST_IN_A_SITEMAP]
        return render_to_string("sitemap.xml", {"root": root, "boards": boards})

    ids = puzzles.aggregate(sum=Sum("pk"))["sum"]
    text = cache.get_or_set(f"sitemap:{root}:{ids}", make, SITEMAP_SECONDS)
    return HttpResponse(text, "application/xml")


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
