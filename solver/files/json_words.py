"""Finding the words in JSON."""

import re
from contextlib import suppress
from typing import Any

from solver.engine.errors import InputError
from solver.engine.frequencies import Frequency
from solver.files.cells import is_tier
from solver.files.decoding import parse_json
from solver.files.entries import TIER_NAME, WORD_NAMES, Entries, check_count
from solver.files.plausibility import plausibility

MOST_KEYS = 20  # of an object that wraps a list
SAMPLE = 500
GROUP = re.compile(r"\w|\d+|(un)?common|rare")  # words may be grouped by letter, length or tier

# Comments, or a note and the opening of a Markdown fence, may come first.
BEFORE_JSON = re.compile(
    r"(?:(?s:.{0,2000}?)^(?:```|~~~).*\n)?(?:\s|(?://|#).*|/\*(?s:.*?)\*/)*+(?=[\[{]\s*[\[\]{}\"])",
    re.MULTILINE,
)
AFTER_JSON = re.compile(r"^(?:```|~~~)(?s:.*)|^[ \t]*(?://|#).*", re.MULTILINE)
LAST_COMMA = re.compile(r",(?=\s*[\]}])")
JSON_LINES = re.compile(r"(?<=[\]}])\s*\n(?=[\[{])")


def is_json(text: str) -> bool:
    return BEFORE_JSON.match(text) is not None


def json_entries(text: str, numbers: Frequency | None) -> Entries:
    check_count(text.count(","))
    start = BEFORE_JSON.match(text)
    text = LAST_COMMA.sub("", AFTER_JSON.sub("", text[start.end() if start else 0 :]))
    # One value a line reads as the array of them.
    records, joins = JSON_LINES.subn(",", text)
    value = parse_json(f"[{records}]" if joins else text)
    return Entries.of(_pairs(value if isinstance(value, list | dict) else [value], numbers))


def _pairs(value: Any, numbers: Frequency | None) -> list[tuple[str, str]]:
    """Return (word, tier) pairs from an array of words or records, or from an object."""
    if isinstance(value, list):
        return [pair for item in value if item is not None for pair in _record(item, numbers)]
    parts = {key.lower(): item for key, item in value.items() if isinstance(item, list | dict)}
    if len(parts) == len(value) and all(map(GROUP.fullmatch, parts)):
        groups = ((key * is_tier(key), _pairs(item, numbers)) for key, item in parts.items())
        return [(word, tier or own) for tier, pairs in groups for word, own in pairs]
    # The words are inside one value, which is so named or the likeliest, or else they are the keys.
    parts = parts if len(value) <= MOST_KEYS else {}
    if name := next(filter(parts.__contains__, WORD_NAMES), None):
        return _pairs(parts[name], numbers)
    readings = [[(key, _tier_in(item, numbers)) for key, item in value.items()]]
    for part in parts.values():
        with suppress(InputError):
            readings.insert(0, _pairs(part, numbers))
    return max(readings, key=lambda pairs: plausibility([text for text, _ in pairs[:SAMPLE]]))


def _record(item: Any, numbers: Frequency | None) -> list[tuple[str, str]]:
    if isinstance(item, dict):
        fields = {key.lower(): value for key, value in item.items() if isinstance(value, str)}
        name = next((name for name in (*WORD_NAMES, *fields) if name in fields), None)
        if name not in WORD_NAMES and len(fields) != 1:
            raise InputError("An object in the JSON has no “word” key.")
        return [(fields[name], _tier_in(item, numbers) if numbers else fields.get(TIER_NAME, ""))]
    if isinstance(item, list):
        texts = [value for value in item if isinstance(value, str)]
        marks = (item if numbers else texts)[1:]
        return [(text, _tier_in(marks[-1], numbers) if marks else "") for text in texts[:1]]
    return [(item if isinstance(item, str) else f"({item})", "")]


def _tier_in(value: Any, numbers: Frequency | None) -> str:
    """Return the tier that a value gives, or with `numbers` its count or its rank."""
    if numbers and isinstance(value, dict):
        return next((str(item) for key, item in value.items() if numbers.is_heading(key)), "")
    if numbers:
        return str(value)
    tier = value.get(TIER_NAME) if isinstance(value, dict) else value
    return tier if isinstance(tier, str) and is_tier(tier) else ""
