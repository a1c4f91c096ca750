"""Tags and filters for boards, words, meanings and charts."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.template.defaultfilters import stringfilter
from django.urls import reverse
from django.utils.encoding import uri_to_iri

from puzzles.drawing import colour_of, draw
from puzzles.hints import checksum
from puzzles.records import Bar, Filters
from solver.engine.answers import Answer
from solver.engine.languages import Language, counted, in_capitals
from solver.engine.words import Tier, Word
from solver.meanings.definitions import Meaning, define

register = template.Library()
register.inclusion_tag("board/box.html", name="box")(draw)
register.filter(colour_of)
register.filter(checksum)
register.filter(counted)
register.filter("readable", uri_to_iri)
register.filter("capitals", stringfilter(in_capitals))
register.filter(Meaning.label_for)
register.filter(Language.dictionary_url)

WIDTH, BASELINE, TALLEST = 360, 120, 100


@register.filter
def is_perfect(words: str | Sequence[str]) -> bool:
    chain = tuple(words.split() if isinstance(words, str) else words)
    return bool(chain) and Answer((), chain).is_perfect


@register.filter
def caveat(word: Word) -> str:
    """Return what a page says of a word's tier, or else of its familiarity."""
    if word.tier is not Tier.COMMON:
        return "may be rejected"
    return "little known" if word.familiarity is Tier.RARE else ""


@register.filter
def caveats(words: Iterable[Word]) -> list[str]:
    return sorted(set(map(caveat, words or ())) - {""})


@register.filter
def commas(words: Iterable[str], extra: str = "") -> str:
    """Join words as an address has them, with one more at the end if it is given."""
    return ",".join(filter(None, [*words, extra]))


@register.filter
def without(words: Iterable[str], unwanted: str) -> str | None:
    """Join the other words. With none left it is None, which `querystring` leaves out."""
    return commas(word for word in words if word != unwanted) or None


@register.inclusion_tag("meanings/definitions.html")
def meanings(
    words: Sequence[str] | str, language: Language, *, is_open: bool = False
) -> dict[str, Any]:
    """Show what each word means, once, with the credit."""
    texts = [words] if isinstance(words, str) else list(dict.fromkeys(words))
    definitions = define(texts, language)
    has_any = any(definition.meanings for definition in definitions)
    return {
        "definitions": definitions,
        "has_any": has_any,
        "is_open": is_open,
        "language": language,
    }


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
