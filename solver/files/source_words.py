"""Finding the words in a program's source: the strings in its arrays."""

import re
from collections.abc import Iterator
from itertools import islice

from solver.files.cells import is_tier
from solver.files.entries import MAX_ENTRIES, TIER_NAME, WORD_NAMES, Entries, check_count

OPENING = 20_000  # characters
MOST_ARRAYS = 5  # more than that is a table whose rows hold arrays
STRING = r"""(?:\"{3}[^"]*+\"{3}|"(?:[^"\\\n]|\\.)*+"|'(?:[^'\\\n]|\\.)*+'|`[^`]*+`)"""
COMMENT = r"(?://|#|--).*+|/\*(?:[^*]|\*(?!/))*+(?:\*/)?"
# An assignment, or the start of the file; a bracket, perhaps after a name; and a string.
ARRAY = re.compile(
    rf"(?:=|<-|\b(?:default|return)|\A|^(?=[\[(]))\s*+(?:[\w.:<>!& ]|\[\])*+"
    rf"(?:(?:[\[({{](?:\s|{COMMENT})*+)++(?:\w++\s*+:\s*+\[?\s*+)?{STRING}\s*+(?:[,:]|=>|{COMMENT})|{STRING}\.split\b)",
    re.MULTILINE,
)
TOKEN = re.compile(
    rf"(?:(?P<key>\w++|{STRING})\s*+(?::|=>)\s*+)?(?P<string>{STRING})(?P<split>\.split\b)?"
    rf"(?!\s*+(?::|=>))|(?P<lone_key>{STRING})|(?P<open>[\[({{])|(?P<close>[\])}}])|\w++|{COMMENT}"
)
QUOTES = "\"'`"


def is_source(text: str) -> bool:
    arrays = [
        match for match in ARRAY.finditer(text[:OPENING]) if not match[0].startswith(("[", "("))
    ]
    return 1 <= len(arrays) <= MOST_ARRAYS or ARRAY.match(text[:OPENING].lstrip()) is not None


def source_entries(text: str) -> Entries:
    check_count(text.count(","))
    pairs = list(
        islice((pair for array in _arrays(text) for pair in _words(array)), MAX_ENTRIES + 1)
    )
    check_count(len(pairs))
    return Entries.of(pairs)


def _arrays(text: str) -> Iterator[list[tuple[str, str]]]:
    """Yield the (key, string) pairs in each outermost pair of brackets. Either may be empty."""
    depth = 0
    pairs: list[tuple[str, str]] = []
    for token in TOKEN.finditer(text):
        if token["split"]:
            words = re.split(r"(?:\\n|[\s,])+", token["string"].strip(QUOTES), maxsplit=MAX_ENTRIES)
            yield [("", word) for word in words if word]
        elif token["open"] or token["close"]:
            depth = max(0, depth + (1 if token["open"] else -1))
            if not depth:
                yield pairs * (len(pairs) > 1)  # one string is an argument, as in require("fs")
                pairs = []
        elif depth and (token["string"] or token["lone_key"]):
            key = token["key"] or token["lone_key"] or ""
            pairs.append((key.strip(QUOTES), (token["string"] or "").strip(QUOTES)))
    yield pairs


def _words(array: list[tuple[str, str]]) -> list[tuple[str, str]]:
    """Return (word, tier) pairs from strings, records with a `word`, or a mapping's keys."""
    if any(key in WORD_NAMES and value for key, value in array):
        words: list[tuple[str, str]] = []
        for key, value in array:
            if key in WORD_NAMES:
                words.append((value, ""))
            elif key == TIER_NAME and words:
                words[-1] = (words[-1][0], value)
        return words
    plain = [(value, "") for key, value in array if not key]
    return plain or [(key, value * is_tier(value)) for key, value in array]
