"""What the players' pages may call. They are Jinja templates, which render several times faster.

The admin keeps Django's own templates.
"""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import Any
from urllib.parse import urlencode

from django.contrib.humanize.templatetags.humanize import apnumber
from django.template import defaultfilters
from django.templatetags.static import static
from django.urls import reverse
from django.utils.encoding import uri_to_iri
from jinja2 import Environment, StrictUndefined

from puzzles.answers import MEANINGS_SHOWN, filters_in_use
from puzzles.drawing import colour_of, draw
from puzzles.worksheets import LINES_A_BOARD, qr_code
from solver.engine.answers import Answer
from solver.engine.languages import counted, in_capitals
from solver.meanings.definitions import define
from solver.models import list_called

WORD_SIZES = (10, 13, 18)  # in letters, as board.css has them
FROM_DJANGO = ("capfirst", "floatformat", "pluralize", "yesno")


def environment(**options: Any) -> Environment:
    options["undefined"] = StrictUndefined
    pages = Environment(**options)
    functions = (define, draw, filters_in_use, list_called, qr_code, querystring, url)
    pages.globals |= {each.__name__: each for each in functions}
    pages.globals |= {
        "static": static,
        "MEANINGS_SHOWN": MEANINGS_SHOWN,
        "LINES_A_BOARD": LINES_A_BOARD,
    }
    own = (apnumber, colour_of, commas, counted, is_perfect, room_for, without)
    pages.filters |= {each.__name__: each for each in own}
    pages.filters |= {name: getattr(defaultfilters, name) for name in FROM_DJANGO}
    pages.filters |= {
        "as_class": lambda text: text.replace(" ", "-"),
        "capitals": in_capitals,
        "date": date.strftime,
        "intcomma": "{:,}".format,
        "readable": uri_to_iri,
    }
    return pages


def url(name: str, *parts: object) -> str:
    return reverse(name, args=parts)


def querystring(given: Mapping[str, Any], /, **changes: Any) -> str:
    """Return the parameters with these changes, where None leaves one out."""
    kept = {name: v for name, v in (dict(given.items()) | changes).items() if v is not None}
    return f"?{urlencode(kept)}" if kept or given else ""


def is_perfect(words: str | Sequence[str]) -> bool:
    chain = tuple(words.split() if isinstance(words, str) else words)
    return bool(chain) and Answer((), chain).is_perfect


def room_for(words: Sequence[str]) -> str:
    """Return the class that sets these words as large as the longest of them allows."""
    longest = max(map(len, words))
    return f"up-to-{next((size for size in WORD_SIZES if longest <= size), WORD_SIZES[-1])}"


def commas(words: Iterable[str], extra: str = "") -> str:
    """Join words as an address has them, with one more at the end if it is given."""
    return ",".join(filter(None, [*words, extra]))


def without(words: Iterable[str], unwanted: str) -> str | None:
    """Join the other words. With none left it is None, which `querystring` leaves out."""
    return commas(word for word in words if word != unwanted) or None
