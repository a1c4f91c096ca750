"""Tags and filters for boards, words and answers."""

from collections.abc import Iterable, Sequence
from typing import Any

from django import template
from django.template.defaultfilters import stringfilter
from django.utils.encoding import uri_to_iri
from django.utils.safestring import mark_safe

from puzzles.web.drawing import colour_of, draw
from solver.engine.answers import Answer
from solver.engine.board import Board
from solver.engine.languages import in_capitals
from solver.engine.words import Tier, Word
from solver.wording import counted

SPOT = '<g class="spot{}"><circle cx="{}" cy="{}" r="10"/><text x="{}" y="{}">{}</text></g>'

register = template.Library()
register.filter(colour_of)
register.filter(counted)
register.filter("readable", uri_to_iri)
register.filter("capitals", stringfilter(in_capitals))


@register.inclusion_tag("board/box.html")
def box(board: Board, chain: Sequence[str] = (), *, arrows: bool = True) -> dict[str, Any]:
    """Draw the board as SVG, with the path of a chain."""
    drawing = draw(board, chain, arrows=arrows)
    # An archive page has 288 of these, of numbers and letters alone, so none needs escaping.
    spots = mark_safe("".join(SPOT.format(*spot) for spot in drawing.spots))
    return {"board": board, "chain": chain, "drawing": drawing, "spots": spots}


@register.filter
def marked(words: Answer | Iterable[Word]) -> list[tuple[str, str]]:
    """Pair each word's text with its mark. A word that was played has none."""
    played, found = (words.played, words.found) if isinstance(words, Answer) else ((), words)
    return [(text, "") for text in played] + [(word.text, _mark(word)) for word in found]


@register.filter
def marks(words: Iterable[Word]) -> list[str]:
    return sorted({_mark(word) for word in words or ()} - {""})


@register.filter
def commas(words: Iterable[str], extra: str = "") -> str:
    """Join words as an address has them, with one more at the end if it is given."""
    return ",".join(filter(None, [*words, extra]))


@register.filter
def without(words: Iterable[str], unwanted: str) -> str | None:
    """Join the other words. With none left it is None, which `querystring` leaves out."""
    return commas(word for word in words if word != unwanted) or None


def _mark(word: Word) -> str:
    """Return the one thing that a player most needs to know about the word, if there is any."""
    if word.tier is not Tier.COMMON:
        return "may be rejected"
    return "little known" if word.familiarity is Tier.RARE else ""
