"""Tags for the archive's records."""

from collections.abc import Sequence
from typing import Any

from django import template
from django.urls import reverse

from puzzles.services.records import Bar, Filters

WIDTH, BASELINE, TALLEST = 360, 120, 100

register = template.Library()


@register.inclusion_tag("archive/chart.html")
def chart(title: str, bars: Sequence[Bar], label: str, unit: str, kind: str) -> dict[str, Any]:
    """Draw the bars as SVG, with the same figures as a table under them."""
    step = min(WIDTH / len(bars), WIDTH / 7)
    scale = TALLEST / (max(bar.value for bar in bars) or 1)
    shapes = [
        {"bar": bar, "middle": (place + 0.5) * step, "top": BASELINE - bar.value * scale}
        for place, bar in enumerate(bars)
    ]
    sizes = {"thickness": 0.75 * step, "baseline": BASELINE, "is_dense": step < 20}
    return {"title": title, "label": label, "unit": unit, "kind": kind, "shapes": shapes, **sizes}


@register.simple_tag
def listing_url(kind: str, filters: Filters | None = None, **more: str) -> str:
    return reverse("archive", query={"kind": kind, **(filters or {}), **more})
