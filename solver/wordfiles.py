"""From the bytes of a word file to its words, with an account of all that was not kept."""

import re
from bisect import bisect_left
from collections import Counter, defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from itertools import chain, count, islice, repeat
from math import inf
from typing import Any, NamedTuple

from solver.engine.errors import InputError
from solver.engine.languages import ENGLISH, Language, advice_on_language
from solver.engine.words import MAX_WORD_LENGTH, MIN_WORD_LENGTH, TIER_BY_LABEL, Tier
from solver.files import MAX_UNPACKED_BYTES, Zip, decode, decompress, is_tier, is_zip, parse_json
from solver.layouts import (
    MAX_ENTRIES,
    TIER_NAME,
    WORD_NAMES,
    Entries,
    Frequency,
    Layout,
    LayoutChoice,
    Style,
    check_count,
    entries_of,
    layout_of,
    lines_of,
    plausibility,
)

EXAMPLES = 8
EXAMPLE_LENGTH = 60
OPENING = 5000  # characters or entries to take examples from
WORDLIKE = re.compile(r"[^\W\d_]{3,}")

# A spreadsheet or a data frame gives these their capitals.
TRUTH_VALUES = ("TRUE", "FALSE", "True", "False")
DOCUMENTS = {b"%PDF": "a PDF", b"{\\rtf": "a rich text file", b"\xd0\xcf\x11": "an Office file"}
BAD_TIER = "its tier is not common, uncommon or rare"
MOST_COMMON = 20_000
MOST_UNCOMMON = 60_000
WHOLE_NUMBER = re.compile(r"\d+|[1-9]\d{0,2}(?:[., ]\d{3})+")
DECIMAL = re.compile(r"[-+]?\d+(?:\.\d+)?(?:[eE][-+]?\d+)?")
DETECT = LayoutChoice()

LINES_SHOWN = 8
TITLE = "a title or header"
Opening = list[tuple[str, list[str] | None]]  # the first lines, each with its entries if any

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

SOURCE_HEAD = 20_000  # characters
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


@dataclass
class Dropped:
    count: int = 0
    examples: list[str] = field(default_factory=list)

    def add(self, text: str) -> None:
        self.count += 1
        if len(self.examples) < EXAMPLES:
            self.examples.append(printable(text))


def count_ignored(
    text: str, entries: Entries, parts: dict[str, list[str]], elsewhere: str
) -> defaultdict[str, Dropped]:
    """Count the words of each ignored part, and under `elsewhere` those in no part or entry."""
    account: defaultdict[str, Dropped] = defaultdict(Dropped)
    left = _count(text) - _count("\n".join(entries.texts)) - _count("\n".join(entries.tiers))
    for reason, lines in parts.items():
        if count := _count("\n".join(lines)):
            account[reason] = Dropped(count, [printable(line) for line in lines[:EXAMPLES]])
            left -= count
    if left > 0:
        placed = [entries.texts, entries.tiers, *parts.values()]
        known = {w for ts in placed for t in ts[:OPENING] for w in WORDLIKE.findall(t[:OPENING])}
        others = dict.fromkeys(w for w in WORDLIKE.findall(text[:OPENING]) if w not in known)
        account[elsewhere] = Dropped(left, [printable(word) for word in list(others)[:EXAMPLES]])
    return account


def printable(text: str) -> str:
    """Shorten text for a message. JSON can hold half a surrogate pair, which is replaced."""
    return text[:EXAMPLE_LENGTH].encode(errors="replace").decode()


def _count(text: str) -> int:
    return sum(1 for _ in WORDLIKE.finditer(text))


class Line(NamedTuple):
    written: str
    understood: str


@dataclass(frozen=True)
class Reading:
    words: dict[str, Tier | None]
    dropped: dict[str, Dropped]  # by reason
    layout: Layout
    opening: list[Line]
    advice: list[str]  # on any other language or layout that the file may have

    def examples(self) -> list[str]:
        """Return a few of the kept words, from all through the file."""
        return list(islice(self.words, 0, None, len(self.words) // EXAMPLES + 1))

    def tier_sizes(self) -> dict[str, int]:
        sizes = Counter(self.words.values())
        labelled = {tier.label: sizes[tier] for tier in Tier} | {"with no tier": sizes[None]}
        return {label: size for label, size in labelled.items() if size}


def read_word_file(
    data: bytes,
    keep_capitalised: bool = False,
    progress: Callable[[list[str]], Iterable[str]] = iter,
    choice: LayoutChoice = DETECT,
    language: Language = ENGLISH,
) -> Reading:
    layout, entries, dropped, opening, rival = parse_text(_text_of(data, language), choice)
    texts = entries.texts
    capitalised = sum(text != text.lower() and text not in TRUTH_VALUES for text in texts)
    has_names = language.capitals_mark_names and sum(map(str.islower, texts)) >= capitalised
    has_names = has_names and not keep_capitalised
    words: dict[str, Any] = {}  # each with its tier, or with how rare it is
    for text, rarity in zip(progress(texts), _rarities(entries, choice), strict=False):
        word = language.fold(text[: 4 * MAX_WORD_LENGTH])
        if fault := _fault(text, word, language, has_names):
            dropped[fault].add(text)
        elif isinstance(rarity, str):
            dropped[BAD_TIER].add(f"{text} ({rarity})")
        elif word in words:
            dropped["a repeat"].add(text)
            words[word] = min((r for r in (rarity, words[word]) if r is not None), default=None)
        else:
            words[word] = rarity
    other_layout = f"It could also be read this way ({rival.flags}): {rival}" if rival else ""
    advice = list(filter(None, [other_layout, advice_on_language(texts, language)]))
    if not words:
        causes = [f"{d.count:,} {why} ({''.join(d.examples[:1])})" for why, d in dropped.items()]
        cause = " ".join([f"{'; '.join(causes) or 'nothing, it is empty'}.", *advice])
        raise InputError(f"The file has no usable word. Its layout: {layout} Dropped: {cause}")
    if choice.frequency:
        words = dict(tiers_by_rarity(words))

    def verdict(text: str) -> str:
        word = language.fold(text)
        if fault := _fault(text, word, language, has_names) or BAD_TIER * (word not in words):
            return f"{printable(text)} (dropped: {fault})"
        return f"{word} ({words[word].label})" if words[word] else word

    lines = [Line(printable(line), _understood(on_it, verdict)) for line, on_it in opening]
    return Reading(words, dict(dropped), layout, lines, advice)


def _numbers_of(marks: list[str], frequency: Frequency) -> list[float]:
    """Return a number for each entry's count or rank. The lower it is, the commoner the word."""
    cells = [mark.rstrip("%.) ") for mark in marks]
    # 1.234 has a thousand in it only if every number is written that way.
    are_whole = all(WHOLE_NUMBER.fullmatch(cell) for cell in cells if cell[:1].isdigit())
    plain = (re.sub("[., ]", "", cell) if are_whole else cell.replace(",", ".") for cell in cells)
    sign = 1 if frequency is Frequency.RANKS else -1
    numbers = [sign * float(cell) if DECIMAL.fullmatch(cell) else inf for cell in plain]
    if min(numbers, default=inf) == inf:
        raise InputError(f"The file has no {frequency}. Is it only in order of frequency?")
    return numbers


def tiers_by_rarity(rarity_of: Mapping[str, float]) -> dict[str, Tier]:
    """Put a third of the words in each tier, up to its limit. Equal words share a tier."""
    ordered, third = sorted(rarity_of.values()), -(-len(rarity_of) // 3)
    common = min(third, MOST_COMMON)
    lasts = [ordered[:common][-1], ordered[: common + min(third, MOST_UNCOMMON)][-1]]
    return {
        word: Tier.RARE if rarity == inf else Tier(bisect_left(lasts, rarity))
        for word, rarity in rarity_of.items()
    }


def _rarities(entries: Entries, choice: LayoutChoice) -> Iterable[float | str | None]:
    """Return each entry's tier, or how rare it is. A label that is no tier stays as it is."""
    if choice.frequency:
        return _numbers_of(entries.tiers, choice.numbers) if choice.numbers else count()
    labels = {"": None, **TIER_BY_LABEL}
    tiers = (labels.get(ENGLISH.fold(label).strip(" ."), label) for label in entries.tiers)
    return chain(tiers, repeat(None))


def _understood(texts: list[str] | None, verdict: Callable[[str], str]) -> str:
    if not texts:
        return TITLE if texts is None else "no word"
    return ", ".join(map(verdict, texts[:EXAMPLES])) + ", …" * (len(texts) > EXAMPLES)


def _fault(text: str, word: str, language: Language, has_names: bool) -> str:
    """Return why an entry, which folds to that word, is dropped, or nothing if it is kept."""
    if not language.spells(word):
        return f"has a letter that {language} lacks" if word.isalpha() else "not letters alone"
    if len(word) < MIN_WORD_LENGTH:
        return "under three letters"
    if has_names and not text.islower() and text not in TRUTH_VALUES:
        return "capitalised, so taken for a proper noun"
    return f"over {MAX_WORD_LENGTH} letters" if len(word) > MAX_WORD_LENGTH else ""


def _text_of(data: bytes, language: Language) -> str:
    data = _only_file(Zip(data)) if is_zip(data) else decompress(data, MAX_UNPACKED_BYTES)
    for start, kind in DOCUMENTS.items():
        if data.startswith(start):
            raise InputError(f"This is {kind}. Save it as plain text or CSV.")
    text = decode(data, language)
    if text[:200].lstrip().lower().startswith(("<!doctype", "<html", "<?xml")):
        raise InputError("This is a web page or XML. Save the words as plain text or CSV.")
    return text


def _only_file(archive: Zip) -> bytes:
    names = [member.filename for member in archive.members]
    if "[Content_Types].xml" in names or "mimetype" in names:
        raise InputError("This is a spreadsheet or a document. Save it as CSV or plain text.")
    if len(names) != 1:
        raise InputError(f"The zip must hold one word file, and it holds {len(names)}.")
    return archive.read(archive.members[0], MAX_UNPACKED_BYTES)


class ParsedText(NamedTuple):
    layout: Layout
    entries: Entries
    dropped: defaultdict[str, Dropped]  # so far, what is no entry at all
    opening: Opening
    rival: Layout | None = None


def parse_text(text: str, choice: LayoutChoice) -> ParsedText:
    is_open = choice == LayoutChoice(frequency=choice.frequency)
    if choice.style is Style.JSON or (is_open and is_json(text)):
        return _parse_whole(text, Style.JSON, json_entries(text, choice.numbers))
    if choice.style is Style.QUOTED or (is_open and is_source(text)):
        return _parse_whole(text, Style.QUOTED, source_entries(text))
    lines = lines_of(text)
    layout, rival = layout_of(lines, choice)
    entries = entries_of(lines.data[layout.skip :], layout)
    ignored = {TITLE: lines.data[: layout.skip], "in a comment": lines.comments}
    opening = [
        (line, None if number < layout.skip else entries_of([line[:OPENING]], layout).texts)
        for number, line in enumerate(lines.data[:LINES_SHOWN])
    ]
    dropped = count_ignored(text, entries, ignored, "in an ignored column")
    return ParsedText(layout, entries, dropped, opening, rival)


def _parse_whole(text: str, style: Style, entries: Entries) -> ParsedText:
    """Describe JSON or a program's source, in which the ends of lines mean nothing."""
    first = set(entries.texts[:OPENING]).__contains__
    lines = list(filter(str.strip, text[:OPENING].splitlines()))[:LINES_SHOWN]
    opening: Opening = [(line, list(filter(first, WORDLIKE.findall(line)))) for line in lines]
    dropped = count_ignored(text, entries, {}, "in another key or value, or outside the arrays")
    return ParsedText(Layout(style), entries, dropped, opening)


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


def is_source(text: str) -> bool:
    arrays = [
        match for match in ARRAY.finditer(text[:SOURCE_HEAD]) if not match[0].startswith(("[", "("))
    ]
    return 1 <= len(arrays) <= MOST_ARRAYS or ARRAY.match(text[:SOURCE_HEAD].lstrip()) is not None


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
