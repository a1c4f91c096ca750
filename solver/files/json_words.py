"""Finding the words in JSON."""

import re
from typing import Any

from solver.engine.errors import InputError
from solver.engine.words import TIER_BY_LABEL
from solver.files.cells import is_tier
from solver.files.decoding import parse_json
from solver.files.entries import TIER_NAME, WORD_NAMES, Entries, check_count
from solver.files.frequencies import Frequency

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
    arrays = {key.lower(): item for key, item in value.items() if isinstance(item, list)}
    if arrays and len(arrays) == len(value) and arrays.keys() <= TIER_BY_LABEL.keys():
        return [(word, tier) for tier, items in arrays.items() for word, _ in _pairs(items, None)]
    # {"words": [...], "title": ...} wraps a list; {"bump": [...], "cafe": [...]} is one.
    if len(arrays) == 1 or len(arrays) < len(value):
        named = [name for name in WORD_NAMES if name in arrays] or list(arrays)
        if len(named) == 1:
            return _pairs(arrays[named[0]], numbers)
    if len(value) == 1 and isinstance(inner := next(iter(value.values())), dict):
        return _pairs(inner, numbers)
    return [(key, _tier_in(item, numbers)) for key, item in value.items()]


def _record(item: Any, numbers: Frequency | None) -> list[tuple[str, str]]:
    if isinstance(item, dict):
        fields = {key.lower(): value for key, value in item.items() if isinstance(value, str)}
        name = next((name for name in (*WORD_NAMES, *fields) if name in fields), None)
        if name not in WORD_NAMES and len(fields) != 1:
            raise InputError("An object in the JSON has no “word” key.")
        return [(fields[name], _tier_in(item, numbers) if numbers else fields.get(TIER_NAME, ""))]
    if isinstance(item, list):
        texts = [value for value in item if isinstance(value, str)]
        return [(text, _tier_in(item[-1], numbers) if len(item) > 1 else "") for text in texts[:1]]
    return [(item if isinstance(item, str) else f"({item})", "")]


def _tier_in(value: Any, numbers: Frequency | None) -> str:
    """Return the tier that a value gives, or with `numbers` its count or its rank."""
    if numbers and isinstance(value, dict):
        return next((str(item) for key, item in value.items() if numbers.is_heading(key)), "")
    if numbers:
        return str(value)
    tier = value.get(TIER_NAME) if isinstance(value, dict) else value
    return tier if isinstance(tier, str) and is_tier(tier) else ""
