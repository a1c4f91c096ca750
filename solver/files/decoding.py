"""From bytes to text, and from text to JSON."""

import json
import re
import sys
from typing import Any

import chardet

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language

MAX_JSON_DEPTH = 20
OPENING = 100_000
MAX_JSON_CONTAINERS = 1_000_000

ENCODINGS = ("utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32")
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")


def decode(data: bytes, language: Language = ENGLISH) -> str:
    """Return the text of a file, or refuse a binary one."""
    encodings = (*ENCODINGS, *language.encodings)
    encoding = chardet.detect(data, include_encodings=encodings, max_bytes=sys.maxsize)["encoding"]
    # chardet names none for a list that starts as an image does, such as with BMW.
    text = data.decode(encoding or "utf-8", errors="replace")
    # A few stray control characters cost only what they stand in.
    if len(CONTROL.findall(text[:OPENING])) > max(2, len(text[:OPENING]) / 20):
        raise InputError("This is a binary file, not text.")
    # Files joined end to end have byte-order marks in the middle; DOS ended a file with ^Z.
    return text.replace("\ufeff", "").rstrip("\x1a")


def parse_json(text: str, *, allow_trailing: bool = False) -> Any:
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        raise InputError(f"The JSON has more than {MAX_JSON_CONTAINERS:,} arrays and objects.")
    too_deep = InputError(f"The JSON is nested more than {MAX_JSON_DEPTH} deep.")
    try:
        decoder = json.JSONDecoder(strict=False)
        value = decoder.raw_decode(text)[0] if allow_trailing else decoder.decode(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(f"The JSON is damaged: {error}.") from None
    level = [value] if isinstance(value, dict | list) else []
    for _ in range(MAX_JSON_DEPTH):
        inside = (each.values() if isinstance(each, dict) else each for each in level)
        level = [item for items in inside for item in items if isinstance(item, dict | list)]
    if level:
        raise too_deep
    return value
