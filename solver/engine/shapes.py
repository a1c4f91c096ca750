"""The notation in which players post an answer without its words: `W - N(5), N - M(10)`."""

import re
from collections.abc import Iterable
from itertools import pairwise
from typing import NamedTuple

from solver.engine.errors import InputError
from solver.engine.languages import Language, in_capitals, in_lower_case
from solver.engine.words import MAX_WORD_LENGTH, MIN_WORD_LENGTH

LETTER, DASH = r"[^\W\d_]", r"\s*[-\u2010-\u2015\u2212]+\s*"
SHAPE = re.compile(
    rf"({LETTER}){DASH}({LETTER})(?!{LETTER})\s*(?:[(\[]?\s*([0-9]{{1,3}})\s*[)\]]?)?[\s,;/&+.]*"
)
MOST_SHAPES = 8
HOW_TO_WRITE = "Write one word, or a pattern such as W - N(5), N - M(10)."


class Shape(NamedTuple):
    """A word's first letter, its last letter, and its length if that is known."""

    first: str
    last: str
    length: int | None = None

    def fits(self, word: str) -> bool:
        return (word[0], word[-1]) == (self.first, self.last) and self.length in (None, len(word))

    def __str__(self) -> str:
        return f"{self.first} - {self.last}" + (f"({self.length})" if self.length else "")


def notation_of(words: Iterable[str]) -> str:
    return in_capitals(", ".join(str(Shape(word[0], word[-1], len(word))) for word in words))


def shapes_in(text: str) -> tuple[Shape, ...]:
    """Return the shapes of a pattern that `tidy_pattern` has written. A word has none."""
    return tuple(Shape(a, z, int(n) if n else None) for a, z, n in SHAPE.findall(text))


def tidy_pattern(text: str, language: Language) -> str:
    """Return a pattern in its usual spacing, or nothing if the text does not start as one."""
    text = in_lower_case(text).strip()
    if not SHAPE.match(text):
        return ""
    shapes = [
        Shape(language.spell(first)[0], language.spell(last)[-1], length)
        for first, last, length in shapes_in(text)
    ]
    if SHAPE.sub("", text):
        raise InputError(HOW_TO_WRITE)
    if len(shapes) > MOST_SHAPES:
        raise InputError(f"A pattern has {MOST_SHAPES} words at most.")
    lengths = [shape.length for shape in shapes if shape.length is not None]
    if not all(MIN_WORD_LENGTH <= length <= MAX_WORD_LENGTH for length in lengths):
        raise InputError(f"A word has {MIN_WORD_LENGTH} to {MAX_WORD_LENGTH} letters.")
    for before, after in pairwise(shapes):
        if before.last != after.first:
            ends, starts = in_capitals(before.last), in_capitals(after.first)
            raise InputError(f"One word ends with {ends}, so the next cannot start with {starts}.")
    return ", ".join(map(str, shapes))


def is_whole_pattern(text: str) -> bool:
    """Return whether the text has a shape for each word, and so says how many words there are."""
    return len(shapes_in(text)) > 1
