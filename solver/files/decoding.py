"""From bytes to text, and from text to JSON."""

import codecs
import json
import re
from typing import Any

from solver.engine.errors import InputError

MAX_JSON_DEPTH = 20
MAX_JSON_CONTAINERS = 1_000_000

# UTF-32's little-endian mark starts with UTF-16's, so it comes first.
MARKS = {
    codecs.BOM_UTF32_LE: "utf-32",
    codecs.BOM_UTF32_BE: "utf-32",
    codecs.BOM_UTF16_LE: "utf-16",
    codecs.BOM_UTF16_BE: "utf-16",
}
DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich text file", b"\xd0\xcf\x11": "an Office file"}
CONTROL = re.compile("[\x00-\x08\x0e-\x19\x1b]")


def decode(data: bytes) -> str:
    for magic, kind in DOCUMENTS.items():
        if data.startswith(magic):
            raise InputError(f"This is {kind}. Save it as plain text or CSV.")
    encoding = next((name for mark, name in MARKS.items() if data.startswith(mark)), None)
    try:
        text = data.decode(encoding or _unmarked_utf16(data) or "utf-8")
    except UnicodeDecodeError:
        if encoding:
            raise InputError(f"The file starts as {encoding.upper()} but is damaged.") from None
        text = data.decode("cp1252", errors="replace")
    if CONTROL.search(text):
        raise InputError("This is a binary file, not text.")
    # Files joined end to end have byte-order marks in the middle; DOS ended a file with ^Z.
    return text.replace("\ufeff", "").rstrip("\x1a")


def parse_json(text: str, *, allow_trailing: bool = False) -> Any:
    if text.count("[") + text.count("{") > MAX_JSON_CONTAINERS:
        raise InputError(f"The JSON has more than {MAX_JSON_CONTAINERS:,} arrays and objects.")
    too_deep = InputError(f"The JSON is nested more than {MAX_JSON_DEPTH} deep.")
    try:
        value = json.JSONDecoder().raw_decode(text)[0] if allow_trailing else json.loads(text)
    except RecursionError:
        raise too_deep from None
    except ValueError as error:
        raise InputError(f"The JSON is damaged: {error}.") from None
    level = [value]
    for _ in range(MAX_JSON_DEPTH):
        level = [inner for outer in level for inner in _containers_in(outer)]
    if level:
        raise too_deep
    return value


def _containers_in(value: Any) -> list[Any]:
    items = value.values() if isinstance(value, dict) else value if isinstance(value, list) else ()
    return [item for item in items if isinstance(item, dict | list)]


def _unmarked_utf16(data: bytes) -> str | None:
    """English in UTF-16 has a zero in every other byte."""
    evens, odds = data[0:2000:2], data[1:2000:2]
    for zeros, letters, encoding in ((odds, evens, "utf-16-le"), (evens, odds, "utf-16-be")):
        if zeros.count(0) > 0.9 * len(zeros) and 0 not in letters:
            return encoding
    return None
